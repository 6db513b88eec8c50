// What the host and the kernels both read. This file is C++ and OpenCL C at once.
// NOLINTBEGIN(performance-enum-size): OpenCL C cannot give an enum a base

enum {
  kBaseLevel = 6,  // squares of 64x64 bits are stepped directly
  kBlockSide = 8,  // in tiles
  kBlockTiles = kBlockSide * kBlockSide,
};

// An id names an entry of the one table. Its top bits say what it is.
enum { kIdMask = 0x3fffffff, kLeafTag = 0x40000000 };

// How far a square advances (see step/step_plan.hpp).
enum { kFullPace, kRestPace, kNoPace };

enum { kIdle, kNine, kFour, kJoin, kStep, kLeaves, kLoadLeaves, kLoadSquares };

// Work on `count` items. `squares`, `from`, `to` and `claims` are places in the lists.
struct Operation {
  uint kind;
  uint count;
  uint squares;    // the batch that it is for
  uint from;       // the smaller squares whose results it reads
  uint from_pace;  // and their pace
  uint to;         // the ids that it finds
  uint pace;       // theirs; for kJoin and kStep, the batch's
  uint claims;     // those of them that must be solved
};

enum { kStartBatch, kSolveNine, kRegroup, kSolveFour, kStoreLeaves, kFinishBatch };

// One level of the recursion.
struct LevelFrame {
  ulong lookups;
  ulong computed;
  ulong batches;
  // Set by the host.
  uint chunk;  // the most squares in a batch
  uint claimed;
  uint nine;
  uint four;
  uint first_pace;  // of the nine and of the four, in a square that takes the rest
  uint second_pace;
  // The squares of this level that have been claimed, and how far their solving has come.
  uint pace;
  uint count;
  uint done;
  uint stage;
};

enum { kRunning, kFull, kFinished };

// The frames follow it, in the same buffer.
struct LeapState {
  ulong rests;            // squares computed at that pace
  struct Operation wide;  // for the next two launches
  uint status;
  uint size;  // entries in the table
  uint capacity;
  uint claims;
  uint level;
  uint top;
  uint epoch;             // changes with the count, so that results of other rests do not count
  uint rest_generations;  // of a square of the base level
  uint odd;               // whether the leap starts from an odd generation
  uint narrow;            // the most items that one work-group takes on
  uint narrow_cost;       // such an operation counts as so many items
  uint allowance;         // of items, until the host next looks
  uint wide_operations;
  uint leaves;  // that have been added
};

// A block of tiles, and its neighbours in the two directions in which steps read.
struct TileBlock {
  int x;
  int y;
  uint beside[2][3];  // west, north and north-west; then east, south and south-east
};

// Bits that follow each other in a row of one tile, and that stand beyond an edge in a row of another.
struct GhostBits {
  uint from_tile;
  uchar from_row;
  uchar from_column;
  uchar to_row;
  uchar to_column;
  uint length;
};

// What `survey` says of a block. The bits above these count the tiles that were computed.
enum { kOccupied = 1, kAwake = 2, kDiffers = 4, kComputedTile = 8 };
// NOLINTEND(performance-enum-size)
