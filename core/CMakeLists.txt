# The link lines are the architecture: see docs/architecture.md.

clscope_library(model model PUBLIC fmt::fmt-header-only expected)
set_property(SOURCE model/report.cpp PROPERTY COMPILE_DEFINITIONS CLSCOPE_VERSION="${PROJECT_VERSION}")

clscope_library(os os PUBLIC clscope_model Threads::Threads PRIVATE ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Windows>:setupapi>)
clscope_library(catalog catalog PUBLIC clscope_model)
clscope_library(json json PUBLIC clscope_model PRIVATE nlohmann_json::nlohmann_json)
clscope_library(zip zip PUBLIC clscope_model PRIVATE zlib_static)

# Code that runs inside a worker, beside a driver.
clscope_library(opencl opencl PUBLIC clscope_catalog clscope_os opencl_headers PRIVATE clscope_resources)
clscope_library(checks checks PUBLIC clscope_opencl PRIVATE clscope_resources)
clscope_library(bench bench PUBLIC clscope_opencl PRIVATE clscope_resources)
clscope_library(worker worker PRIVATE clscope_checks clscope_bench clscope_json)

# Code that never sees a driver.
clscope_library(install install PUBLIC clscope_os PRIVATE clscope_catalog)
clscope_library(analysis analysis PUBLIC clscope_catalog)
clscope_library(supervisor supervisor PUBLIC clscope_os PRIVATE clscope_install clscope_json clscope_analysis)
clscope_library(import import PUBLIC clscope_model
                PRIVATE clscope_analysis clscope_json clscope_os clscope_zip nlohmann_json::nlohmann_json)
clscope_library(remote remote PUBLIC clscope_supervisor
                PRIVATE clscope_catalog clscope_json nlohmann_json::nlohmann_json)
clscope_library(compare compare PUBLIC clscope_analysis)
clscope_library(present present PUBLIC clscope_analysis)
clscope_library(export export PUBLIC clscope_present clscope_json clscope_os
                PRIVATE clscope_resources mustache clscope_zip)
