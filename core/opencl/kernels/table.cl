// The table of squares and leaves, and the operations that fill it.
//
// OpenCL promises nothing of what one work-group sees of another's writes until a launch has ended. So every
// operation has two phases, and within a phase no item reads what another writes, except through one atomic
// word. In `probe`, a new key takes its slot of the index with the number of its *item*, whose key any other
// item can work out from what earlier phases wrote. In `publish`, the id is put there. Nothing ever waits.

#define UNKNOWN 0xffffffffu
#define NOWHERE 0xffffffffu
#define ITEM_TAG 0x80000000u

// An entry is one of these, or a leaf's eight words.
typedef struct {
  uint4 key;
  uint full;  // its results at the two paces
  uint rest;
  uint epoch;  // that `rest` is for
  uint claim;  // set during one operation, by the item that lists it to be solved
} Square;

typedef struct {
  global struct LeapState* state;
  global Square* entries;
  global uint* index;  // twice as many slots as the table has room for entries
  global uint* queue;  // as long as the table; for loading, fetching and collecting
  global uint* lists;  // the root, and then each level's lists
  global uint* slots;  // the slot that each item took
  global uint8* scratch;
} Table;

#define TABLE_PARAMETERS                                                                          \
  global struct LeapState *state, global Square *entries, global uint *index, global uint *queue, \
      global uint *lists, global uint *slots, global uint8 *scratch
#define TABLE {state, entries, index, queue, lists, slots, scratch}

global uint8* words_of(Table t, uint id) { return (global uint8*)(t.entries + (id & kIdMask)); }
bool is_empty_key(uint4 key) { return (key.x | key.y | key.z | key.w) == 0; }

ulong mixed(ulong a, ulong b) {
  const ulong first = (a ^ a >> 31) * 0x9e3779b97f4a7c15ul + b;
  return (first ^ first >> 29) * 0xd1b54a32d192ed03ul;
}
ulong hash_of_key(uint4 key) { return mixed(upsample(key.x, key.y), upsample(key.z, key.w)); }
ulong hash_of_leaf(uint8 v) {
  return mixed(mixed(upsample(v.s0, v.s1), upsample(v.s2, v.s3)),
               mixed(upsample(v.s4, v.s5), upsample(v.s6, v.s7)));
}
uint first_slot(Table t, ulong hash) { return mul_hi((uint)(hash >> 32), 2 * t.state->capacity); }
uint next_slot(Table t, uint slot) { return slot + 1 == 2 * t.state->capacity ? 0 : slot + 1; }

Square new_square(uint4 key) {
  const Square square = {key, UNKNOWN, UNKNOWN, 0, 0};
  return square;
}

// At no pace, a list holds the results themselves.
uint result_of(Table t, uint id, uint pace) {
  if (pace == kNoPace || id == 0) return id;
  if (pace == kFullPace) return t.entries[id].full;
  return t.entries[id].epoch == t.state->epoch ? t.entries[id].rest : UNKNOWN;
}

uint4 across(uint4 west, uint4 east) { return (uint4)(west.y, east.x, west.w, east.z); }

// One of the nine squares of half the side, in reading order.
uint4 part_of(Table t, uint4 key, uint which) {
  const uint x = which % 3;
  const uint y = which / 3;
  uint4 north = t.entries[y < 2 ? (x < 2 ? key.x : key.y) : (x < 2 ? key.z : key.w)].key;
  if (x == 1) north = across(north, t.entries[y < 2 ? key.y : key.w].key);
  if (y != 1) return north;
  uint4 south = t.entries[x < 2 ? key.z : key.w].key;
  if (x == 1) south = across(south, t.entries[key.w].key);
  return (uint4)(north.z, north.w, south.x, south.y);
}

uint4 centre_of(Table t, uint4 key) {
  return (uint4)(t.entries[key.x].key.w, t.entries[key.y].key.z, t.entries[key.z].key.y,
                 t.entries[key.w].key.x);
}

// Where the first of the four results that item i regroups stands, among nine to each square.
uint first_of_four(uint i) { return i / 4 * 9 + i % 4 / 2 * 3 + i % 2; }

uint4 key_of(Table t, struct Operation op, uint i) {
  uint4 key;
  if (op.kind == kLoadSquares) {
    key = *(global const uint4*)(t.scratch + i);
    return (uint4)(t.queue[op.from + key.x], t.queue[op.from + key.y], t.queue[op.from + key.z],
                   t.queue[op.from + key.w]);
  }
  if (op.kind == kNine) {
    key = part_of(t, t.entries[t.lists[op.squares + i / 9]].key, i % 9);
  } else {
    global const uint* const ids = t.lists + op.from + (op.kind == kJoin ? 4 * i : first_of_four(i));
    const uint row = op.kind == kJoin ? 2 : 3;
    key = (uint4)(result_of(t, ids[0], op.from_pace), result_of(t, ids[1], op.from_pace),
                  result_of(t, ids[row], op.from_pace), result_of(t, ids[row + 1], op.from_pace));
  }
  return op.pace == kNoPace ? centre_of(t, key) : key;
}

global uint* answers_of(Table t, struct Operation op) {
  return (op.kind >= kLoadLeaves ? t.queue : t.lists) + op.to;
}
bool makes_claims(struct Operation op) {
  return (op.kind == kNine || op.kind == kFour) && op.pace != kNoPace;
}

uint probe_leaf(Table t, global const uint8* leaves, uint i) {
  const uint8 leaf = leaves[i];
  if (is_empty_leaf(leaf)) return 0;
  for (uint slot = first_slot(t, hash_of_leaf(leaf));; slot = next_slot(t, slot)) {
    const uint seen = atomic_cmpxchg(t.index + slot, 0, ITEM_TAG | i);
    if (seen == 0) {
      const uint id = atomic_inc(&t.state->size) | kLeafTag;
      atomic_inc(&t.state->leaves);
      *words_of(t, id) = leaf;
      t.slots[i] = slot;
      return id;
    }
    if ((seen & (ITEM_TAG | kLeafTag)) == 0) continue;
    if (is_empty_leaf(leaf ^ (seen & ITEM_TAG ? leaves[seen & ~ITEM_TAG] : *words_of(t, seen)))) return seen;
  }
}

uint probe_square(Table t, struct Operation op, uint i) {
  const uint4 key = key_of(t, op, i);
  if (is_empty_key(key)) return 0;
  for (uint slot = first_slot(t, hash_of_key(key));; slot = next_slot(t, slot)) {
    uint id = atomic_cmpxchg(t.index + slot, 0, ITEM_TAG | i);
    bool is_mine = makes_claims(op);
    if (id == 0) {
      id = atomic_inc(&t.state->size);
      t.entries[id] = new_square(key);
      t.slots[i] = slot;
    } else if (id & ITEM_TAG) {
      if (!is_empty_key(key ^ key_of(t, op, id & ~ITEM_TAG))) continue;
      is_mine = false;
    } else {
      if ((id & kLeafTag) != 0 || !is_empty_key(key ^ t.entries[id].key)) continue;
      is_mine = is_mine && result_of(t, id, op.pace) == UNKNOWN && atomic_xchg(&t.entries[id].claim, 1) == 0;
    }
    if (is_mine) t.lists[op.claims + atomic_inc(&t.state->claims)] = id;
    return id;
  }
}

// The base case takes both phases: the nine squares of 32x32 bits in each square are stepped, and then the
// four.
void step_parts(Table t, struct Operation op, bool is_second, uint first, uint stride) {
  const uint all = op.pace == kFullPace ? 16 / CELL : t.state->rest_generations;
  const uint early = min(all, 8u / CELL);
  const uint odd = op.pace == kFullPace ? 0 : t.state->odd;
  for (uint i = first; i < (is_second ? op.count / 9 * 4 : op.count); i += stride) {
    uint8 nw, ne, sw, se;
    if (is_second) {
      global const uint8* const nine = t.scratch + first_of_four(i);
      nw = nine[0], ne = nine[1], sw = nine[3], se = nine[4];
    } else {
      const uint4 key = part_of(t, t.entries[t.lists[op.squares + i / 9]].key, i % 9);
      nw = *words_of(t, key.x), ne = *words_of(t, key.y), sw = *words_of(t, key.z), se = *words_of(t, key.w);
    }
    t.scratch[is_second ? op.count + i : i] = stepped(nw, ne, sw, se, is_second ? all - early : early, odd);
  }
}

void probe(Table t, struct Operation op, uint first, uint stride) {
  const bool finds_leaves = op.kind == kLeaves || op.kind == kLoadLeaves;
  for (uint i = first; i < op.count; i += stride) {
    t.slots[i] = NOWHERE;
    answers_of(t, op)[i] = finds_leaves ? probe_leaf(t, t.scratch + (op.kind == kLeaves ? op.from : 0), i)
                                        : probe_square(t, op, i);
  }
}

void publish(Table t, struct Operation op, uint first, uint stride) {
  global uint* const ids = answers_of(t, op);
  const uint claims = makes_claims(op) ? *(volatile global uint*)&t.state->claims : 0;
  for (uint i = first; i < op.count; i += stride) {
    uint id = ids[i];
    if (id & ITEM_TAG) ids[i] = id = ids[id & ~ITEM_TAG];
    if (t.slots[i] != NOWHERE) t.index[t.slots[i]] = id;
    if (i < claims) t.entries[t.lists[op.claims + i]].claim = 0;
    if (op.kind != kJoin) continue;
    global Square* const square = t.entries + t.lists[op.squares + i];
    if (op.pace == kFullPace) {
      square->full = id;
    } else {
      square->rest = id;
      square->epoch = t.state->epoch;
    }
  }
}

void run_phase(Table t, struct Operation op, bool is_second, uint first, uint stride) {
  if (op.kind == kStep) {
    step_parts(t, op, is_second, first, stride);
  } else if (is_second) {
    publish(t, op, first, stride);
  } else {
    probe(t, op, first, stride);
  }
}

// One phase of the operation that `state` holds, on the whole device.
kernel void wide_phase(TABLE_PARAMETERS, uint is_second) {
  const Table t = TABLE;
  run_phase(t, state->wide, is_second, get_global_id(0), get_global_size(0));
}

// One phase of loading the nodes that stand in the scratch.
kernel void load_phase(TABLE_PARAMETERS, uint kind, uint count, uint from, uint to, uint is_second) {
  const Table t = TABLE;
  const struct Operation op = {kind, count, 0, from, kNoPace, to, kNoPace, 0};
  if (is_second) {
    publish(t, op, get_global_id(0), get_global_size(0));
  } else {
    probe(t, op, get_global_id(0), get_global_size(0));
  }
}

// For one item that works alone.
uint make_square(Table t, uint4 key) {
  if (is_empty_key(key)) return 0;
  for (uint slot = first_slot(t, hash_of_key(key));; slot = next_slot(t, slot)) {
    if (t.index[slot] == 0) t.entries[t.index[slot] = t.state->size++] = new_square(key);
    const uint id = t.index[slot];
    if ((id & kLeafTag) == 0 && is_empty_key(key ^ t.entries[id].key)) return id;
  }
}

// Indexes entries that are known to differ, after the table has grown or been collected. An id may be 0.
kernel void index_entries(TABLE_PARAMETERS, global const uint* ids, uint count) {
  const Table t = TABLE;
  FOR_EACH_ITEM(i, count) {
    const uint id = ids[i];
    if (id == 0) continue;
    uint slot = first_slot(t, id & kLeafTag ? hash_of_leaf(*words_of(t, id)) : hash_of_key(entries[id].key));
    while (atomic_cmpxchg(index + slot, 0, id) != 0) slot = next_slot(t, slot);
  }
}
