// Buffers are cleared and copied by kernels, and the host writes only whole ones. Oclgrind loses track of
// which memory is set if anything else changes it.

#define FOR_EACH_ITEM(i, count) for (uint i = get_global_id(0); i < (count); i += get_global_size(0))

kernel void clear_words(global uint* to, ulong words) {
  for (ulong i = get_global_id(0); i < words; i += get_global_size(0)) to[i] = 0;
}

kernel void copy_words(global const uint* from, ulong first, global uint* to, ulong words) {
  for (ulong i = get_global_id(0); i < words; i += get_global_size(0)) to[i] = from[first + i];
}
