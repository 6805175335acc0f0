#include "core/catalog/claims.h"
#include "core/device/lab/lab.h"
#include "core/scenario/values.h"

namespace clscope::lab {
namespace {

using opencl::api;

Parameter parameterOf(const cl::Kernel& kernel, cl_uint index) {
    const auto getter = [&](cl_uint name) {
        return [&kernel, index, name](std::size_t room, void* value, std::size_t* size) {
            return api().clGetKernelArgInfo(kernel(), index, name, room, value, size);
        };
    };
    const auto number = [&](cl_uint name) {
        return opencl::queryNumber(getter(name), catalog::Layout::UInt);
    };
    const std::string type = opencl::queryText(getter(CL_KERNEL_ARG_TYPE_NAME));
    Parameter parameter{.name = opencl::queryText(getter(CL_KERNEL_ARG_NAME)),
                        .type = std::string(trimmed(type.substr(0, type.find('*'))))};
    if (parameter.name.empty() || type.empty())
        throw cl::Error(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "clGetKernelArgInfo");
    const auto space = number(CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    const auto access = number(CL_KERNEL_ARG_ACCESS_QUALIFIER).value_or(CL_KERNEL_ARG_ACCESS_NONE);
    if (contains(type, "*")) {
        parameter.passing = space == CL_KERNEL_ARG_ADDRESS_LOCAL ? Passing::Local : Passing::Buffer;
    } else if (type == "sampler_t") {
        parameter.passing = Passing::Sampler;
    } else if (type.starts_with("image") && access != CL_KERNEL_ARG_ACCESS_NONE) {
        parameter.passing = Passing::Image;
        parameter.access = access == CL_KERNEL_ARG_ACCESS_READ_ONLY ? "read_only" : "write_only";
        if (access == CL_KERNEL_ARG_ACCESS_READ_WRITE) parameter.access = "read_write";
    }
    return parameter;
}

Strings numberTypes(const Device& device) {
    Strings names;
    for (const std::string_view element : namesOf(scenario::Element{})) {
        if (element == "double" && claims::fp64(device) != true) continue;
        const bool onlyScalar = element == "half" && claims::fp16(device) != true;
        for (const std::string_view width : {"", "2", "3", "4", "8", "16"}) {
            if (width.empty() || !onlyScalar) names.push_back(formatText("{}{}", element, width));
        }
    }
    return names;
}

/// Drivers give a typedef's name. A kernel added to the source tells what it stands for, and how large that
/// is. It compares pointers, since a device without half precision has no values of that type.
void resolveTypes(opencl::Session& session, const KernelSource& source, Signature& signature) {
    const Strings numbers = numberTypes(session.device());
    std::vector<Parameter*> unknown;
    std::string body;
    for (Parameter& each : signature.parameters) {
        if (each.type == "void") each.type = "uchar";
        if (each.passing >= Passing::Image || scenario::typeNamed(each.type)) continue;
        body += formatText("out[{}] = sizeof({});\nout[{}] = 0", 2 * unknown.size(), each.type,
                           (2 * unknown.size()) + 1);
        for (std::size_t i = 0; i < numbers.size(); ++i)
            body +=
                formatText("\n + {} * __builtin_types_compatible_p({}*, {}*)", i + 1, each.type, numbers[i]);
        body += ";\n";
        unknown.push_back(&each);
    }
    if (unknown.empty()) return;
    const std::string text = formatText(
        "{}\n#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
        "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
        "__kernel void clscope_types(__global uint* out) {{\n{}}}\n",
        source.text, body);
    std::vector<cl_uint> answers(2 * unknown.size());
    cl::Kernel kernel(session.build(text, source.options).require(), "clscope_types");
    const cl::Buffer out(session.context(), CL_MEM_READ_WRITE, answers.size() * sizeof(cl_uint));
    kernel.setArg(0, out);
    session.launch(kernel, {1}, {1});
    session.queue().enqueueReadBuffer(out, CL_TRUE, 0, answers.size() * sizeof(cl_uint), answers.data());
    for (std::size_t i = 0; i < unknown.size(); ++i) {
        if (const cl_uint number = answers[(2 * i) + 1]; number > 0 && number <= numbers.size()) {
            unknown[i]->type = numbers[number - 1];
        } else {
            unknown[i]->structBytes = std::max(answers[2 * i], 1U);
        }
    }
}

}  // namespace

std::optional<SignatureRead> signatureOf(opencl::Session& session, const KernelSource& source,
                                         const std::string& kernel) {
    if (!api().clGetKernelArgInfo) return std::nullopt;
    try {
        const cl::Program& program =
            session.build(source.text, source.options + " -cl-kernel-arg-info").require();
        SignatureRead read{.kernels =
                               split(opencl::queryText([&](std::size_t room, void* value, std::size_t* size) {
                                         return api().clGetProgramInfo(program(), CL_PROGRAM_KERNEL_NAMES,
                                                                       room, value, size);
                                     }),
                                     ";")};
        if (kernel.empty() ? read.kernels.size() != 1 : !includes(read.kernels, kernel)) return read;
        Signature signature{.kernel = kernel.empty() ? read.kernels.front() : kernel};
        const cl::Kernel chosen(program, signature.kernel.c_str());
        cl_uint count = 0;
        opencl::require(api().clGetKernelInfo(chosen(), CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr),
                        "clGetKernelInfo");
        for (cl_uint i = 0; i < count; ++i) signature.parameters.push_back(parameterOf(chosen, i));
        resolveTypes(session, source, signature);
        read.signature = std::move(signature);
        return read;
    } catch (const cl::Error& /*anotherDriverMayTell*/) {
        return std::nullopt;
    }
}

}  // namespace clscope::lab
