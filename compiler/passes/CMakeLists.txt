add_library(culantro_passes STATIC
  adopt_builtins.cpp
  borrowed_passes.cpp
  contract.cpp
  control_flow.cpp
  define_edge_cases.cpp
  define_index_variables.cpp
  expand_atomics.cpp
  expand_memory_intrinsics.cpp
  group_addresses.cpp
  hint_unrolling.cpp
  lay_out_variables.cpp
  liveness.cpp
  llvm_passes.cpp
  lower_atomics.cpp
  lower_builtins.cpp
  lower_floats.cpp
  lower_indirect_calls.cpp
  lower_integer_intrinsics.cpp
  lower_messages.cpp
  lower_parameters.cpp
  lower_pointers.cpp
  lower_recursion.cpp
  make_lockstep.cpp
  make_native.cpp
  make_resumable.cpp
  mark_warp_synchronous.cpp
  narrow_comparisons.cpp
  order_blocks.cpp
  parameter_block.cpp
  place_arrays.cpp
  polling.cpp
  prepare_specialisation.cpp
  promote_integers.cpp
  relax_restrict.cpp
  scalarise.cpp
  space_inference.cpp
  split_accesses.cpp
  split_aggregates.cpp
  split_wide_integers.cpp
  support.cpp
  sync_analysis.cpp
  sync_operations.cpp
  uniformity.cpp
  vectorise_accesses.cpp)
target_link_libraries(culantro_passes PUBLIC culantro::llvm culantro_image PRIVATE culantro_ptx)
# Most of each file's compile time goes on LLVM's headers.
set_target_properties(culantro_passes PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
