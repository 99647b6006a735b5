# The programs that build scripts run to detect a GPU.
add_executable(nvidia-smi fields.cpp main.cpp reports.cpp)
target_link_libraries(nvidia-smi PRIVATE nvidia-ml)
culantro_ship(nvidia-smi bin)

add_executable(__nvcc_device_query device_query.cpp)
target_link_libraries(__nvcc_device_query PRIVATE culantro)
culantro_ship(__nvcc_device_query bin)
