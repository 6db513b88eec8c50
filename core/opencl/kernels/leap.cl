// Hashlife's recursion, kept on the device so that the host need not look after each operation.
//
// One work-group runs `lead`. Its first item walks the stack of frames, and names the next operation. The
// group does a narrow one itself, with barriers between the phases. It leaves a wide one to the next two
// launches, which are `wide_phase`. The host only repeats those three launches.

global struct LevelFrame* frames_of(Table t) { return (global struct LevelFrame*)(t.state + 1); }

struct Operation no_operation() {
  const struct Operation op = {kIdle, 0, 0, 0, 0, 0, 0, 0};
  return op;
}

// The operation of a frame's stage, for a batch of `count`.
struct Operation operation_of(struct LevelFrame f, uint claims, bool is_base, uint count) {
  const uint first_pace = f.pace == kFullPace ? kFullPace : f.first_pace;
  const uint second_pace = is_base ? kNoPace : f.pace == kFullPace ? kFullPace : f.second_pace;
  // The nine are done with by the time of the join, so its answers go where they stood.
  struct Operation op = {kJoin, count, f.claimed + f.done, f.four, second_pace, f.nine, f.pace, claims};
  if (f.stage == kStartBatch) {
    op.kind = is_base ? kStep : kNine, op.count = 9 * count, op.pace = is_base ? f.pace : first_pace;
  } else if (f.stage == kRegroup) {
    op.kind = kFour, op.count = 4 * count, op.from = f.nine, op.from_pace = first_pace;
    op.to = f.four, op.pace = second_pace;
  } else if (f.stage == kStoreLeaves) {
    op.kind = kLeaves, op.count = 4 * count, op.from = 9 * count, op.to = f.four;
  }
  return op;
}

struct Operation next_operation(Table t) {
  global struct LeapState* const state = t.state;
  while (state->status == kRunning && state->allowance > 0) {
    const uint level = state->level;
    global struct LevelFrame* const frame = frames_of(t) + level;
    global struct LevelFrame* const below = frame - 1;
    const uint count = min(frame->chunk, frame->count - frame->done);
    const uint stage = frame->stage;
    if (stage == kSolveNine || stage == kSolveFour) {
      below->count = atomic_xchg(&state->claims, 0), below->done = 0;
      frame->stage = stage == kSolveNine ? kRegroup : kFinishBatch;
      state->level = level - 1;
      continue;
    }
    if (count == 0 && level < state->top) {
      state->level = level + 1;
      continue;
    }
    if (count == 0) {
      t.lists[0] = result_of(t, t.lists[frame->claimed], kRestPace);
      state->status = kFinished;
      break;
    }
    const struct Operation op = operation_of(*frame, below->claimed, level == kBaseLevel, count);
    // The 9 items of a base case cover its 4 leaves and its result, so it is never stopped halfway.
    if (atomic_add(&state->size, 0) + op.count > state->capacity) {
      state->status = kFull;
      break;
    }
    if (op.kind == kJoin) {
      frame->done += count, frame->computed += count, frame->batches += 1, frame->stage = kStartBatch;
      state->rests += frame->pace == kRestPace ? count : 0;
    } else if (level == kBaseLevel) {
      frame->stage = stage == kStartBatch ? kStoreLeaves : kFinishBatch;
    } else {
      below->pace = op.pace, below->lookups += op.count, frame->stage = stage + 1;
    }
    state->allowance = sub_sat(state->allowance, max(op.count, state->narrow_cost));
    return op;
  }
  return no_operation();
}

kernel void lead(TABLE_PARAMETERS) {
  const Table t = TABLE;
  local struct Operation shared;
  const uint me = get_local_id(0);
  const uint narrow = state->narrow;
  for (uint phase = 0;; phase++) {
    if (me == 0 && phase % 2 == 0) shared = next_operation(t);
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    const struct Operation op = shared;
    if (op.kind == kIdle || op.count > narrow) break;
    run_phase(t, op, phase % 2, me, get_local_size(0));
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0) {
    state->wide = shared;
    state->wide_operations += shared.kind != kIdle;
  }
}

// Trims the root, which is of `level`, and pads it for a leap that needs `least_top` (see tree/root.hpp).
kernel void begin_leap(TABLE_PARAMETERS, uint level, uint least_top) {
  const Table t = TABLE;
  global struct LevelFrame* const frames = frames_of(t);
  uint4 key = entries[lists[0]].key;
  for (; level > 5; level--) {
    const uint4 nw = entries[key.x].key, ne = entries[key.y].key;
    const uint4 sw = entries[key.z].key, se = entries[key.w].key;
    if (nw.x | nw.y | nw.z | ne.x | ne.y | ne.w | sw.x | sw.z | sw.w | se.y | se.z | se.w) break;
    key = (uint4)(nw.w, ne.z, sw.y, se.x);
  }
  const uint top = max(level + 2, least_top);
  for (; level < top; level++) {
    key.x = make_square(t, (uint4)(0, 0, 0, key.x));
    key.y = make_square(t, (uint4)(0, 0, key.y, 0));
    key.z = make_square(t, (uint4)(0, key.z, 0, 0));
    key.w = make_square(t, (uint4)(key.w, 0, 0, 0));
  }
  const uint square = lists[frames[top].claimed] = make_square(t, key);
  frames[top].count = square != 0, frames[top].pace = kRestPace, frames[top].lookups = 1;
  state->level = state->top = top;
}
