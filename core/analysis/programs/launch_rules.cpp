#include "core/analysis/programs/rules.h"
#include "core/base/units.h"
#include "core/scenario/values.h"

namespace clscope::programs {
namespace {

struct LaunchMade {
    const CallMade& call;
    const Object& kernel;
    const Object& device;
    Numbers global = call.global();
    Numbers local = call.local();

    /// Zero where it is not known.
    [[nodiscard]] std::uint64_t mostGroup() const {
        const std::uint64_t own = kernel.number(Fact::MostGroup, device.handle);
        return own > 0 ? own : device.number(Fact::MostGroup);
    }
};

std::optional<LaunchMade> launchOf(const CallMade& call) {
    const Object* kernel = record::isLaunch(call.call) ? call.first(Handle::Kernel) : nullptr;
    const Object* device = kernel ? call.device() : nullptr;
    if (!device) return std::nullopt;
    return LaunchMade{call, *kernel, *device};
}

/// The group nearest to the one given that the launch and the limits allow.
Numbers fittingGroup(const LaunchMade& launch) {
    constexpr std::uint64_t widestSearched = 65536;
    const Numbers mostItems = numbersIn(launch.device.bytes(Fact::MostItems));
    const std::uint64_t most = std::clamp<std::uint64_t>(launch.mostGroup(), 1, widestSearched);
    const auto divisorUpTo = [&](std::size_t d, std::uint64_t side) {
        for (side = std::max<std::uint64_t>(side, 1); launch.global[d] % side != 0;) --side;
        return side;
    };
    Numbers group = launch.local;
    for (std::size_t d = 0; d < group.size(); ++d)
        group[d] = divisorUpTo(d, std::min({group[d], most, d < mostItems.size() ? mostItems[d] : most}));
    while (productOf(group) > most) {
        const auto widest = static_cast<std::size_t>(
            group.rend() - std::ranges::max_element(group.rbegin(), group.rend()) - 1);
        group[widest] = divisorUpTo(widest, group[widest] - 1);
    }
    return group;
}

Explanation groupSize(const LaunchMade& launch) {
    const Numbers& local = launch.local;
    const std::string kernel = launch.kernel.name();
    const auto found = [&](const std::string& summary, const std::string& fix) {
        return Finding{.id = "call.work_group_size", .summary = summary, .fix = fix};
    };
    Numbers required = numbersIn(launch.kernel.bytes(Fact::RequiredGroup, launch.device.handle));
    Numbers padded = local;
    padded.resize(required.size(), 1);
    if (productOf(required) > 0 && !required.empty() && (local.empty() || padded != required)) {
        while (required.size() > launch.global.size() && required.back() == 1) required.pop_back();
        return found(formatText("{} was launched {}, but its reqd_work_group_size demands {}.", kernel,
                                local.empty() ? "with no local size" : "in groups of " + shapeText(local),
                                shapeText(required)),
                     formatText("Pass {} as the local size.", shapeText(required)));
    }
    if (local.empty() || local.size() != launch.global.size()) return std::nullopt;

    const std::string use = productOf(required) > 0 && !required.empty()
                                ? "Make its reqd_work_group_size " + shapeText(fittingGroup(launch))
                                : "Use " + shapeText(fittingGroup(launch));
    const std::string groups = formatText(
        "{} was launched in groups of {}", kernel,
        local.size() > 1 ? shapeText(local) + " = " + formatCount(productOf(local)) : formatCount(local[0]));
    if (launch.mostGroup() > 0 && productOf(local) > launch.mostGroup())
        return found(
            formatText("{}, but this kernel allows {} on {}.", groups, formatCount(launch.mostGroup()),
                       launch.device.name()),
            use + ". CL_KERNEL_WORK_GROUP_SIZE gives the limit, which differs by kernel and by device.");
    const Numbers mostItems = numbersIn(launch.device.bytes(Fact::MostItems));
    for (std::size_t d = 0; d < local.size(); ++d) {
        if (d < mostItems.size() && local[d] > mostItems[d])
            return found(formatText("{}, but {} allows {} along dimension {}.", groups, launch.device.name(),
                                    formatCount(mostItems[d]), d),
                         use + ". CL_DEVICE_MAX_WORK_ITEM_SIZES gives each dimension's limit.");
    }
    // From OpenCL 2.0 a device may take a last group that is smaller, so only its refusal shows this.
    if (launch.call.status == 0 || includes(local, 0U)) return std::nullopt;
    Numbers rounded = launch.global;
    for (std::size_t d = 0; d < local.size(); ++d)
        rounded[d] += (local[d] - (rounded[d] % local[d])) % local[d];
    if (rounded == launch.global) return std::nullopt;
    return found(
        formatText("{} was launched over {} in groups of {}, which do not divide that.", kernel,
                   shapeText(launch.global), shapeText(local)),
        formatText("Round the global size up to {} and let the kernel skip the extra work-items. Or {}.",
                   shapeText(rounded), lowerCase(use.substr(0, 1)) + use.substr(1)));
}

Explanation unsetArguments(const LaunchMade& launch) {
    constexpr std::uint64_t mostNamed = 1024;
    Strings unset;
    for (Word index = 0; index < std::min(launch.kernel.number(Fact::ArgumentCount), mostNamed); ++index) {
        if (!launch.kernel.details->arguments.contains(index))
            unset.push_back(unset.size() < 8 ? argumentText(launch.kernel, index) : "");
    }
    if (unset.empty()) return std::nullopt;
    return Finding{.id = "call.argument_unset",
                   .summary = formatText("{} was launched before its {} had been set.", launch.kernel.name(),
                                         listed(unset)),
                   .fix =
                       "Call clSetKernelArg for every argument, and check what it returns. Local memory "
                       "needs one too, with its size and a null value."};
}

/// An argument without a value is local memory, unless it has the size of a null buffer.
std::uint64_t localArgumentBytes(const Object& kernel) {
    constexpr std::uint64_t largest = std::uint64_t{1} << 56U;
    std::uint64_t bytes = 0;
    for (const auto& [index, argument] : kernel.details->arguments) {
        if (argument.value.empty() && !argument.isShared && argument.size != sizeof(Word))
            bytes = std::min(bytes + std::min(argument.size, largest), largest);
    }
    return bytes;
}

Explanation localMemory(const LaunchMade& launch, std::uint64_t own) {
    const std::uint64_t passed = localArgumentBytes(launch.kernel);
    const std::uint64_t room = launch.device.number(Fact::LocalBytes);
    if (room == 0 || passed + own <= room) return std::nullopt;
    Strings parts;
    for (const auto& [index, argument] : launch.kernel.details->arguments) {
        if (argument.value.empty() && !argument.isShared && argument.size != sizeof(Word) && parts.size() < 8)
            parts.push_back(
                formatText("{} for {}", formatCount(argument.size), argumentText(launch.kernel, index)));
    }
    if (own > 0) parts.push_back(formatCount(own) + " for its own variables");
    return Finding{.id = "call.local_memory",
                   .summary = formatText("{} needs {} bytes of local memory, but {} has {}. It takes {}.",
                                         launch.kernel.name(), formatCount(passed + own),
                                         launch.device.name(), formatCount(room), listed(parts, 9)),
                   .fix = "Use smaller tiles or groups, sized by CL_DEVICE_LOCAL_MEM_SIZE."};
}

}  // namespace

Explanation explainLaunch(const CallMade& call) {
    const auto launch = launchOf(call);
    if (!launch) return std::nullopt;
    Explanation found;
    if (failedWith(call, 0, code::invalidKernelArguments)) found = unsetArguments(*launch);
    // Drivers differ on the code for what does not fit.
    if (!failedWith(call, 0, code::invalidGroupSize, code::invalidItemSize, code::outOfResources,
                    code::allocationFailure, code::outOfHostMemory, code::invalidValue))
        return found;
    if (!found && !failedWith(call, code::invalidGroupSize, code::invalidItemSize))
        found = localMemory(*launch, launch->kernel.number(Fact::LocalBytes, launch->device.handle));
    return found ? found : groupSize(*launch);
}

Explanation localArgumentsExceed(const CallMade& call) {
    const Object* kernel = call.first(Handle::Kernel);
    if (!kernel || localArgumentBytes(*kernel) == 0) return std::nullopt;
    const auto launch = launchOf(call);
    return launch ? localMemory(*launch, 0) : std::nullopt;
}

Explanation explainArgument(const CallMade& call) {
    const Object* kernel = call.is(Call::clSetKernelArg) ? call.first(Handle::Kernel) : nullptr;
    if (!kernel) return std::nullopt;
    const Word index = call.arguments[1];
    const Word size = call.arguments[2];
    if (failedWith(call, code::invalidArgumentIndex))
        return Finding{
            .id = "call.argument_index",
            .summary = formatText("Argument {} of {} was set, but it has {}.", index, kernel->name(),
                                  counted(kernel->number(Fact::ArgumentCount), "argument")),
            .fix = "Arguments count from 0. Check that the program and the kernel are of one version."};
    if (!failedWith(call, code::invalidArgumentSize, code::invalidArgumentValue, code::invalidMemory))
        return std::nullopt;

    const std::string subject =
        formatText("{} of {}", capitalised(argumentText(*kernel, index)), kernel->name());
    const std::string type = argumentType(*kernel, index);
    const bool isObject = type.ends_with('*') || type.starts_with("image");
    if (!failedWith(call, code::invalidArgumentSize))
        return Finding{
            .id = "call.argument_value",
            .summary = formatText("{} was given {}{}.", subject,
                                  call.arguments[3] == 0 ? "no value" : "a value that it cannot take",
                                  type.empty() ? "" : ", and its type is " + type),
            .fix =
                "Pass the address of the value: &buffer for a buffer or an image. Only local "
                "memory takes a size and a null pointer."};
    const auto number = scenario::typeNamed(type);
    Finding found{
        .id = "call.argument_size",
        .summary = formatText("{} was given {}, which is not its size.", subject, counted(size, "byte")),
        .fix = "Pass the size of the kernel's type. The host's size_t, long and bool are not OpenCL's."};
    if (number) {
        found.summary =
            formatText("{} was given {}, but its type, {}, takes {}.", subject, counted(size, "byte"), type,
                       scenario::sizeOf(number->element) * (number->width == 3 ? 4 : number->width));
        found.fix = formatText("Pass a cl_{0}, and sizeof(cl_{0}).", type);
    } else if (isObject && size > 0) {
        found.summary = formatText("{} was given {}, but a buffer or an image takes {}.", subject,
                                   counted(size, "byte"), sizeof(Word));
        found.fix = "Pass sizeof(cl_mem) and the address of the cl_mem, not the size of its data.";
    } else if (isObject) {
        found.fix = "Local memory needs a size above zero.";
    }
    return found;
}

}  // namespace clscope::programs
