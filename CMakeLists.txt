cmake_minimum_required(VERSION 3.18...3.30)
project(xops LANGUAGES CXX)

option(XOPS_STRICT "Take warnings for errors" OFF)
option(XOPS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cpp/*.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN xops ${sources})
target_compile_features(_core PRIVATE cxx_std_17)
target_link_libraries(_core PRIVATE Threads::Threads)

if(NOT MSVC)
  # None of these changes a value: they let loops with comparisons be vectorised, and keep each
  # product rounded as NumPy's is.
  target_compile_options(_core PRIVATE -Wall -Wextra -fopenmp-simd -fno-math-errno
                                       -fno-trapping-math -ffp-contract=off)
  set_source_files_properties(cpp/images.cpp cpp/random.cpp cpp/softmax.cpp
                              PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  target_compile_options(_core PRIVATE -Wno-pass-failed) # a loop that it leaves scalar is still right
endif()
if(XOPS_STRICT)
  set_target_properties(_core PROPERTIES COMPILE_WARNING_AS_ERROR ON)
endif()
if(XOPS_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(_core PRIVATE ${sanitizers} -O1 -g -D_GLIBCXX_ASSERTIONS)
  target_link_options(_core PRIVATE ${sanitizers})
endif()

install(TARGETS _core LIBRARY DESTINATION xops)
