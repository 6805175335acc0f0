#include "core/analysis/programs/objects.h"

#include <cstring>
#include <limits>

#include "core/analysis/runs/declarations.h"

namespace clscope::programs {
namespace {

constexpr std::size_t mostListed = 100'000;
constexpr std::uint64_t cpuType = 2;
constexpr std::uint64_t gpuType = 4;

}  // namespace

std::string_view Object::bytes(Fact fact, Word about) const {
    if (!details) return {};
    for (const Details::Answer& each : details->answers) {
        if (each.fact == fact && each.about == about) return each.bytes;
    }
    return {};
}

std::string Object::text(Fact fact, Word about) const {
    const std::string_view all = bytes(fact, about);
    return std::string(trimmed(all.substr(0, all.find('\0'))));
}

std::uint64_t Object::number(Fact fact, Word about) const {
    std::uint64_t value = 0;
    bytes(fact, about).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

std::string Object::name() const {
    const std::string given = text(Fact::Name);
    return given.empty() ? "an unnamed " + nounFor(kind) : given;
}

const std::vector<ObjectRef>& Object::devices() const {
    static const std::vector<ObjectRef> none;
    if (details && !details->devices.empty()) return details->devices;
    return parent ? parent->devices() : none;
}

const Program* Object::program() const {
    if (kind == Handle::Kernel) return parent ? parent->program() : nullptr;
    return details ? details->program.get() : nullptr;
}

Numbers numbersIn(std::string_view bytes) {
    Numbers numbers(bytes.size() / sizeof(Word));
    bytes.copy(reinterpret_cast<char*>(numbers.data()), numbers.size() * sizeof(Word));
    return numbers;
}

std::string nounFor(Handle kind) {
    constexpr std::array nouns{"object",  "device", "context", "queue",  "buffer",
                               "program", "kernel", "event",   "sampler"};
    return nouns.at(static_cast<std::size_t>(kind));
}

std::string shapeText(const Numbers& sides) {
    Strings parts;
    for (const auto side : sides) parts.push_back(formatText("{}", side));
    return join(parts, "×");
}

std::uint64_t productOf(const Numbers& sides) {
    constexpr auto largest = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t product = 1;
    for (const auto side : sides) product = side != 0 && product > largest / side ? largest : product * side;
    return product;
}

bool runsOnHost(const Object& device) {
    return (device.number(Fact::Type) & cpuType) != 0 || device.name().starts_with("llvmpipe");
}

bool isSimulator(const Object& device) {
    return (device.number(Fact::Type) & (cpuType | gpuType)) == (cpuType | gpuType);
}

std::vector<Parameter> declaredParameters(const Object& kernel) {
    const Program* program = kernel.program();
    if (!program) return {};
    for (analysis::DeclaredKernel& each : analysis::declaredKernels(program->source)) {
        std::vector<Parameter>& parameters = each.signature.parameters;
        // Under an #if or behind a typedef the names still hold, if the count is the driver's.
        if (each.signature.kernel != kernel.name() || parameters.size() != kernel.number(Fact::ArgumentCount))
            continue;
        for (Parameter& parameter : parameters) {
            if (!each.certain) parameter.type.clear();
        }
        return parameters;
    }
    return {};
}

std::string argumentText(const Object& kernel, Word index) {
    std::string name = kernel.text(Fact::ArgumentName, index);
    if (name.empty()) {
        const auto declared = declaredParameters(kernel);
        if (index < declared.size()) name = declared[index].name;
    }
    return name.empty() ? formatText("argument {}", index) : formatText("argument {} ({})", index, name);
}

std::string argumentType(const Object& kernel, Word index) {
    if (std::string told = kernel.text(Fact::ArgumentType, index); !told.empty()) return told;
    const auto declared = declaredParameters(kernel);
    if (index >= declared.size() || declared[index].type.empty()) return {};
    const Parameter& parameter = declared[index];
    return parameter.type +
           (parameter.passing == Passing::Buffer || parameter.passing == Passing::Local ? "*" : "");
}

const Object* CallMade::first(Handle kind) const {
    for (std::size_t place = 0; place < count; ++place) {
        if (objects[place] && objects[place]->kind == kind) return objects[place].get();
    }
    return nullptr;
}

const Object* CallMade::device() const {
    if (const Object* named = first(Handle::Device)) return named;
    for (std::size_t place = 0; place < count; ++place) {
        if (objects[place] && !objects[place]->devices().empty())
            return objects[place]->devices().front().get();
    }
    return nullptr;
}

ObjectRef Objects::find(Word handle) const {
    const auto found = known_.find(handle);
    return found == known_.end() ? nullptr : found->second;
}

ObjectRef Objects::find(Word handle, Handle kind) const {
    ObjectRef found = find(handle);
    return found && found->kind == kind ? found : nullptr;
}

void Objects::add(const ObjectRef& object) {
    if (known_.size() >= mostListed && releases_ >= mostListed / 4) {
        std::erase_if(known_, [](const auto& each) { return each.second->released(); });
        releases_ = 0;
    }
    if (known_.size() < mostListed || known_.contains(object->handle)) {
        known_[object->handle] = object;
    } else {
        ++unlisted_[static_cast<std::size_t>(object->kind)];
    }
}

void Objects::release(const ObjectRef& object, Handle kind) {
    std::uint64_t& unlisted = unlisted_[static_cast<std::size_t>(kind)];
    if (!object && unlisted > 0) --unlisted;
    if (object && --object->references == 0) ++releases_;
}

}  // namespace clscope::programs
