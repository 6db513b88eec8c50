// Finding what can be reached from some squares, to collect the rest or to take a tree home.
//
// It goes breadth first, a launch to each pass. An entry that is reached takes the next place in the queue,
// and its mark is that place plus one. `passes` holds two words for each pass: its first place, and how many
// it has.

#define MARKING 0xffffffffu

void reach(Table t, global uint* marks, global uint* pass, uint first, uint id) {
  if (id == 0 || id == UNKNOWN || atomic_cmpxchg(marks + (id & kIdMask), 0, MARKING) != 0) return;
  const uint place = first + atomic_inc(pass + 1);
  t.queue[place] = id;
  atomic_xchg(marks + (id & kIdMask), place + 1);
}

// The first pass: part of the lists.
kernel void reach_listed(TABLE_PARAMETERS, global uint* marks, global uint* passes, uint first, uint count) {
  const Table t = TABLE;
  FOR_EACH_ITEM(i, count) reach(t, marks, passes, 0, lists[first + i]);
}

kernel void reach_further(TABLE_PARAMETERS, global uint* marks, global uint* passes, uint number,
                          uint with_results) {
  const Table t = TABLE;
  global uint* const next = passes + 2 * number + 2;
  const uint first = next[-2];
  const uint count = next[-1];
  if (get_global_id(0) == 0) next[0] = first + count;
  FOR_EACH_ITEM(i, count) {
    const uint id = queue[first + i];
    if (id & kLeafTag) continue;
    const uint4 key = entries[id].key;
    reach(t, marks, next, first + count, key.x);
    reach(t, marks, next, first + count, key.y);
    reach(t, marks, next, first + count, key.z);
    reach(t, marks, next, first + count, key.w);
    if (!with_results) continue;
    reach(t, marks, next, first + count, result_of(t, id, kFullPace));
    reach(t, marks, next, first + count, result_of(t, id, kRestPace));
  }
}

// Copies part of the queue's entries to the scratch, with the marks of their children for keys.
kernel void fetch(TABLE_PARAMETERS, global const uint* marks, uint first, uint count) {
  const Table t = TABLE;
  FOR_EACH_ITEM(i, count) {
    const uint id = queue[first + i];
    if (id & kLeafTag) {
      scratch[i] = *words_of(t, id);
    } else {
      const uint4 key = entries[id].key & kIdMask;
      scratch[i] = (uint8)(marks[key.x], marks[key.y], marks[key.z], marks[key.w], 0, 0, 0, 0);
    }
  }
}

// The `kept` entries are packed in place: those beyond the first `kept` ids move to the gaps among them. The
// index is to be built afresh, so meanwhile it holds two counters and then the list of gaps.
kernel void list_gaps(TABLE_PARAMETERS, global const uint* marks, uint kept) {
  FOR_EACH_ITEM(i, kept) {
    if (marks[i + 1] == 0) index[2 + atomic_inc(index)] = i + 1;
  }
}

// An entry's mark becomes its new id, and so does its word of the queue.
kernel void fill_gaps(TABLE_PARAMETERS, global uint* marks, uint kept) {
  const Table t = TABLE;
  FOR_EACH_ITEM(i, kept) {
    const uint old = queue[i];
    uint id = old;
    if ((old & kIdMask) > kept) {
      id = index[2 + atomic_inc(index + 1)] | (old & kLeafTag);
      *words_of(t, id) = *words_of(t, old);
    }
    queue[i] = marks[old & kIdMask] = id;
  }
}

uint renumbered_result(global const uint* marks, uint id) {
  return id == 0 || id == UNKNOWN ? id : marks[id] == 0 ? UNKNOWN : marks[id];
}

kernel void renumber_entries(TABLE_PARAMETERS, global const uint* marks, uint kept) {
  const Table t = TABLE;
  FOR_EACH_ITEM(i, kept) {
    const uint id = queue[i];
    if (id & kLeafTag) continue;
    const uint4 key = entries[id].key & kIdMask;
    entries[id].key = (uint4)(marks[key.x], marks[key.y], marks[key.z], marks[key.w]);
    entries[id].full = renumbered_result(marks, result_of(t, id, kFullPace));
    entries[id].rest = renumbered_result(marks, result_of(t, id, kRestPace));
  }
}

kernel void renumber_listed(TABLE_PARAMETERS, global const uint* marks, uint first, uint count) {
  FOR_EACH_ITEM(i, count) lists[first + i] = marks[lists[first + i]];
}
