cmake_minimum_required(VERSION 3.18...3.30)
project(xops LANGUAGES CXX)

option(XOPS_STRICT "Take warnings for errors" OFF)
option(XOPS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(NOT MSVC)
  # None of these changes a value: they let loops with comparisons be vectorised, and keep each
  # product rounded as NumPy's is.
  add_compile_options(-Wall -Wextra -fopenmp-simd -fno-math-errno -fno-trapping-math
                      -ffp-contract=off)
  set_source_files_properties(cpp/images.cpp cpp/softmax.cpp cpp/formulas/routines.cpp
                              PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_compile_options(-Wno-pass-failed) # a loop that it leaves scalar is still right
endif()

# The special functions and the draws are traced from their Python source.
foreach(part RANGE 1 4)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/formulas_${part}.cpp)
endforeach()
file(GLOB_RECURSE traced CONFIGURE_DEPENDS xops/_primitives/*.py xops/_tracing/*.py)
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python::Interpreter -B -m xops._tracing.catalogue ${generated}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${traced}
  VERBATIM)
add_custom_target(trace DEPENDS ${generated})
set(formulas cpp/formulas/arrays.cpp cpp/formulas/routines.cpp ${generated})

file(GLOB sources CONFIGURE_DEPENDS cpp/*.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN xops ${sources} ${formulas})
target_link_libraries(_core PRIVATE Threads::Threads)
set(targets _core)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT (MSVC OR APPLE OR XOPS_SANITIZE))
  add_library(avx512 OBJECT ${formulas})
  set_target_properties(avx512 PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_options(avx512 PRIVATE -DXOPS_AVX512 -mprefer-vector-width=512)
  target_link_libraries(_core PRIVATE avx512)
  list(APPEND targets avx512)
endif()
foreach(target ${targets})
  add_dependencies(${target} trace)
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_include_directories(${target} PRIVATE cpp/formulas)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${XOPS_STRICT})
endforeach()

if(XOPS_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(_core PRIVATE ${sanitizers} -O1 -g -D_GLIBCXX_ASSERTIONS)
  target_link_options(_core PRIVATE ${sanitizers})
endif()

install(TARGETS _core LIBRARY DESTINATION xops)
