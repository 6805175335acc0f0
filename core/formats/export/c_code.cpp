#include "core/formats/export/c_code.h"

#include <cmath>

#include "core/base/ascii.h"
#include "core/catalog/constants.h"

namespace clscope::exporting {
namespace {

std::string cNumber(double value) {
    if (std::isnan(value)) return "NAN";
    if (std::isinf(value)) return value > 0 ? "INFINITY" : "-INFINITY";
    return value == 0 && std::signbit(value) ? "-0.0" : formatText("{}", value);
}

template <class Number>
std::string listOf(const std::vector<Number>& numbers) {
    Strings texts;
    for (const Number number : numbers) texts.push_back(cNumber(static_cast<double>(number)));
    return cList(texts);
}

std::string nameFor(const Argument& argument) {
    return "arg_" + cIdentifier(argument.name);
}

std::string typeOf(const Argument& argument) {
    return formatText("cl_{}", nameOf(argument.element));
}

/// By number, since the user's headers may be too old to have the name.
std::string constant(catalog::Set set, const std::string& name) {
    return formatText("{:#x} /* {} */", catalog::constantValue(set, name).value_or(0), cComment(name));
}

class Body {
public:
    Body(const Experiment& experiment, Version version) : experiment_(experiment), version_(version) {}

    std::string write() {
        if (experiment_.launches.empty()) return {};
        add("");
        add(formatText("cl_command_queue queue = clCreateCommandQueue(context, device, {}, &status);",
                       experiment_.timed ? "CL_QUEUE_PROFILING_ENABLE" : "0"));
        add(R"(check(status, "clCreateCommandQueue");)");
        for (const Argument& argument : experiment_.arguments) create(argument);
        if (!experiment_.printed.empty()) startCapture();
        for (const Launch& launch : experiment_.launches) enqueue(launch);
        if (!experiment_.printed.empty()) endCapture();
        for (const Argument& argument : experiment_.arguments) readBack(argument);
        return text_;
    }

private:
    void add(const std::string& line) { text_ += line.empty() ? "\n" : "    " + line + "\n"; }
    void call(std::string_view function, const std::string& arguments, std::string_view indent = "") {
        add(formatText("{0}check({1}({2}), \"{1}\");", indent, function, arguments));
    }
    static std::string bytesOf(const Argument& argument) {
        return formatText("(size_t){} * sizeof({})", argument.count, typeOf(argument));
    }

    void copyShared(const Argument& argument, const std::string& to, const std::string& from) {
        call("clEnqueueSVMMap",
             formatText("queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, {}, {}, 0, NULL, NULL",
                        nameFor(argument), bytesOf(argument)));
        add(formatText("memcpy({}, {}, {});", to, from, bytesOf(argument)));
        call("clEnqueueSVMUnmap", formatText("queue, {}, 0, NULL, NULL", nameFor(argument)));
    }

    void createImage(const Argument& argument, const ImageFormat& format, const std::string& copy,
                     const std::string& contents) {
        const std::string name = nameFor(argument);
        Numbers size = argument.extent;
        size.resize(3, 1);
        const bool volume = argument.extent.size() == 3;
        add(formatText("cl_image_format {}_format = {{{}, {}}};", name,
                       constant(catalog::Set::ChannelOrder, format.order),
                       constant(catalog::Set::ChannelType, format.type)));
        const std::string first =
            formatText("context, {}{}, &{}_format", cIdentifier(argument.access), copy, name);
        if (version_ >= Version{1, 2}) {
            add(
                formatText("cl_image_desc {}_shape = {{.image_type = CL_MEM_OBJECT_IMAGE{}D, .image_width = "
                           "{}, .image_height = {}, .image_depth = {}}};",
                           name, volume ? 3 : 2, size[0], size[1], size[2]));
            add(formatText("cl_mem {0} = clCreateImage({1}, &{0}_shape, {2}, &status);", name, first,
                           contents));
        } else {
            add(formatText("cl_mem {} = clCreateImage{}D({}, {}, {}, {}, &status);", name, volume ? 3 : 2,
                           first, listOf(argument.extent), volume ? "0, 0" : "0", contents));
        }
        add(R"(check(status, "clCreateImage");)");
    }

    void create(const Argument& argument) {
        const std::string name = nameFor(argument);
        const std::string copy = argument.initial.empty() ? "" : " | CL_MEM_COPY_HOST_PTR";
        const std::string contents = argument.initial.empty() ? "NULL" : name + "_data";
        if (argument.storage == Storage::Buffer) {
            add(formatText("cl_mem {} = clCreateBuffer(context, CL_MEM_READ_WRITE{}, {}, {}, &status);", name,
                           copy, bytesOf(argument), contents));
            add(R"(check(status, "clCreateBuffer");)");
        } else if (argument.format) {
            createImage(argument, *argument.format, copy, contents);
        } else if (argument.storage == Storage::Shared) {
            add(formatText("void* {} = clSVMAlloc(context, CL_MEM_READ_WRITE, {}, 0);", name,
                           bytesOf(argument)));
            add(formatText(R"(check({} ? CL_SUCCESS : CL_INVALID_VALUE, "clSVMAlloc");)", name));
            copyShared(argument, name, contents);
        }
    }

    void enqueue(const Launch& launch) {
        constexpr std::string_view in = "    ";
        add("{");
        add(formatText("    const size_t global[] = {{{}}};", listOf(launch.global)));
        add(launch.local.empty() ? "    const size_t* local = NULL;"
                                 : formatText("    const size_t local[] = {{{}}};", listOf(launch.local)));
        add(formatText("    cl_kernel kernel = clCreateKernel(program, {}, &status);",
                       cString(launch.kernel)));
        add(R"(    check(status, "clCreateKernel");)");
        for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
            const Argument& argument = experiment_.arguments.at(launch.arguments[i]);
            std::string value = "sizeof(cl_mem), &" + nameFor(argument);
            if (argument.storage == Storage::Local) value = bytesOf(argument) + ", NULL";
            if (argument.storage == Storage::Scalar)
                value = formatText("sizeof {0}_data, {0}_data", nameFor(argument));
            if (argument.storage == Storage::Shared) value = nameFor(argument);
            call(argument.storage == Storage::Shared ? "clSetKernelArgSVMPointer" : "clSetKernelArg",
                 formatText("kernel, {}, {}", i, value), in);
        }
        call("clEnqueueNDRangeKernel",
             formatText("queue, kernel, {}, NULL, global, local, 0, NULL, NULL", launch.global.size()), in);
        call("clFinish", "queue", in);
        if (experiment_.timed) add("    wrong += timer_is_wrong(queue, kernel, global, local);");
        add("}");
    }

    void startCapture() {
        add("FILE* caught = tmpfile();");
        add("int real_output = dup(1);");
        add("if (!caught) finish(2);");
        add("dup2(fileno(caught), 1);");
    }

    void endCapture() {
        add("char printed[1024] = \"\";");
        add("fflush(stdout);");
        add("dup2(real_output, 1);");
        add("rewind(caught);");
        add("printed[fread(printed, 1, sizeof printed - 1, caught)] = 0;");
        add(formatText(R"(printf("output: expected %s, actual %s\n", {}, printed);)",
                       cString(experiment_.printed)));
        add(formatText("wrong += !strstr(printed, {});", cString(experiment_.printed)));
    }

    void readBack(const Argument& argument) {
        if (argument.low.empty()) return;
        const std::string name = nameFor(argument);
        add("");
        add(formatText("static {} {}_actual[{}];", typeOf(argument), name, argument.count));
        if (argument.format) {
            Numbers region = argument.extent;
            region.resize(3, 1);
            add(formatText("const size_t {0}_origin[3] = {{0}}, {0}_region[3] = {{{1}}};", name,
                           listOf(region)));
            call("clEnqueueReadImage",
                 formatText("queue, {0}, CL_TRUE, {0}_origin, {0}_region, 0, 0, {0}_actual, 0, NULL, NULL",
                            name));
        } else if (argument.storage == Storage::Shared) {
            copyShared(argument, name + "_actual", name);
        } else {
            call("clEnqueueReadBuffer",
                 formatText("queue, {0}, CL_TRUE, 0, sizeof {0}_actual, {0}_actual, 0, NULL, NULL", name));
        }
        add(formatText("for (size_t i = 0; i < {}; i++) {{", argument.count));
        const bool exact = argument.low == argument.high;
        add(formatText("    wrong += compare({1}, i, (double){0}_actual[i], {0}_{2}[i], {0}_{3}[i]);", name,
                       cString(argument.name), exact ? "expected" : "low", exact ? "expected" : "high"));
        add("}");
    }

    const Experiment& experiment_;
    Version version_;
    std::string text_;
};

}  // namespace

std::string cString(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        // A question mark could start a trigraph.
        if (c == '"' || c == '\\' || c == '?') literal += '\\';
        if (c == '\n') {
            literal += "\\n";
        } else {
            literal += c >= ' ' && c <= '~' ? std::string(1, c)
                                            : formatText("\\{:03o}", static_cast<unsigned char>(c));
        }
    }
    return literal + "\"";
}

std::string cComment(std::string_view text) {
    std::string safe = replaced(replaced(text, "×", "x"), "µ", "u");
    std::ranges::replace_if(safe, [](char c) { return c < ' ' || c > '~' || c == '?' || c == '\\'; }, '_');
    return replaced(replaced(safe, "*/", "* /"), "/*", "/ *");
}

std::string cIdentifier(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(safe, [](char c) { return !isWordCharacter(c); }, '_');
    return safe;
}

std::string cList(const Strings& items) {
    constexpr std::size_t lineLength = 100;
    std::string text;
    std::size_t lineStart = 0;
    for (const std::string& item : items) {
        if (!text.empty() && text.size() - lineStart + item.size() > lineLength) {
            lineStart = text.size();
            text += ",\n    ";
        } else if (!text.empty()) {
            text += ", ";
        }
        text += item;
    }
    return text;
}

std::string cData(const Experiment& experiment) {
    std::string text;
    for (const Argument& argument : experiment.arguments) {
        const auto array = [&](const std::string& type, std::string_view suffix, const Values& values) {
            if (!values.empty())
                text += formatText("static {} {}_{}[] = {{{}{}}};\n", type, nameFor(argument), suffix,
                                   values.size() > 4 ? "\n    " : "", listOf(values));
        };
        array(typeOf(argument), "data", argument.initial);
        const bool exact = argument.low == argument.high;
        array("const double", exact ? "expected" : "low", argument.low);
        if (!exact) array("const double", "high", argument.high);
    }
    return text;
}

std::string cBody(const Experiment& experiment, Version version) {
    return Body(experiment, version).write();
}

}  // namespace clscope::exporting
