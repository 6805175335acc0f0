// The lives of a process's objects.

#include "core/analysis/programs/process.h"
#include "core/base/units.h"

namespace clscope::programs {
namespace {

constexpr std::string_view afterRelease = "call.use_after_release";

bool retains(const CallMade& call) {
    return record::nameOfCall(call.call).starts_with("clRetain");
}

bool releases(const CallMade& call) {
    return record::nameOfCall(call.call).starts_with("clRelease");
}

Finding usedAfterFork(const CallMade& call) {
    return {
        .summary = formatText("A child of fork() called {}, after its parent had used OpenCL.", call.name()),
        .fix =
            "A child has none of the driver's threads and none of its hold on the device, so its calls "
            "fail or hang. Fork before the first OpenCL call, or exec in the child. In Python, use "
            "multiprocessing's \"spawn\" method."};
}

}  // namespace

void Process::suspectRelease(CallMade& call, const Object& object, const std::function<std::string()>& how) {
    if (!object.released() || object.lingers || call.suspicion) return;
    // A context or a queue is often kept alive by what was made from it, and so is a launch's buffer by the
    // launch before. A handle may also have gone to an object that we did not see made.
    const bool certain = !makesUnseen_ && (object.kind == Handle::Memory || object.kind == Handle::Kernel) &&
                         (!record::isLaunch(call.call) || object.kind == Handle::Kernel);
    call.suspicion = account_.mistakes.suspect(
        afterRelease, call.name() + nounFor(object.kind), certain ? Severity::Error : Severity::Warning, [&] {
            std::string subject = formatText("{} {} from {}", object.kind == Handle::Event ? "an" : "a",
                                             nounFor(object.kind), record::nameOfCall(object.maker));
            if (object.kind == Handle::Kernel) subject = "the kernel " + object.name();
            if (object.kind == Handle::Memory && object.number(Fact::Size) > 0)
                subject = formatText("a buffer of {} bytes from {}", formatCount(object.number(Fact::Size)),
                                     record::nameOfCall(object.maker));
            return Finding{
                .summary = formatText("{} {}, which the program had already released.", how(), subject),
                .fix =
                    "Release it after its last use, and once for each create and retain. A kernel "
                    "does not keep its arguments alive, nor does a copied handle."};
        });
}

void Process::checkHandles(CallMade& call) {
    if (forked_) {
        call.suspicion = account_.mistakes.suspect("call.after_fork", "", Severity::Warning,
                                                   [&] { return usedAfterFork(call); });
    }
    for (std::size_t place = 0; place < call.count; ++place) {
        const Handle kind = record::handleAt(call.kinds, place);
        if (kind == Handle::None) continue;
        const ObjectRef& object = call.objects[place] = objects_.find(call.arguments[place], kind);
        if (object) suspectRelease(call, *object, [&] { return call.name() + " was given"; });
    }
    const ObjectRef& first = call.objects[0];
    // Before the driver frees it, since another thread may then be given the same handle.
    if (releases(call) && record::handleAt(call.kinds, 0) != Handle::Device && call.arguments[0] != 0)
        objects_.release(first, record::handleAt(call.kinds, 0));
    if (retains(call) && first) first->references = std::max<std::int64_t>(first->references, 0) + 1;
    if (call.is(Call::clSetEventCallback, Call::clSetMemObjectDestructorCallback) && first)
        first->lingers = true;

    const Object* kernel = record::isLaunch(call.call) ? call.first(Handle::Kernel) : nullptr;
    if (!kernel) return;
    // As the layer counts them for a capture: the failed ones too.
    ++launchNumbers_[kernel->details->tally];
    for (const auto& argument : kernel->details->arguments) {
        if (argument.second.object)
            suspectRelease(call, *argument.second.object, [&] {
                return formatText("{} was launched while its {} was", kernel->name(),
                                  argumentText(*kernel, argument.first));
            });
    }
}

void Process::checkPointee(CallMade& call, std::size_t place) {
    const std::string_view name = record::nameOfCall(call.call);
    const bool isList =
        call.is(Call::clWaitForEvents) || (name.starts_with("clEnqueue") && place + 3 >= call.count);
    if (!isList && call.pointees[place].size() != sizeof(Word)) return;
    for (const Word handle : numbersIn(call.pointees[place])) {
        const ObjectRef object = objects_.find(handle);
        if (!object) continue;
        if (name.starts_with("clGet")) object->lingers = true;
        if (isList && object->kind == Handle::Event)
            suspectRelease(call, *object, [&] { return call.name() + " was to wait for"; });
        const Object* kernel = call.is(Call::clSetKernelArg) ? call.first(Handle::Kernel) : nullptr;
        if (kernel && (object->kind == Handle::Memory || object->kind == Handle::Sampler)) {
            call.objects[place] = object;
            suspectRelease(call, *object, [&] {
                return formatText("{} of {} was set to",
                                  capitalised(argumentText(*kernel, call.arguments[1])), kernel->name());
            });
        }
    }
}

ObjectRef Process::make(const CallMade& call, Handle kind, Word handle) {
    const ObjectRef& from = call.objects[0];
    const bool cloned = call.is(Call::clCloneKernel) && from && from->kind == kind && kind == Handle::Kernel;
    ObjectRef object = std::make_shared<Object>(Object{.kind = kind,
                                                       .maker = call.call,
                                                       .handle = handle,
                                                       .launchesBefore = launches_,
                                                       .commandsBefore = commands_,
                                                       .parent = cloned ? from->parent : from});
    if (cloned) object->details->arguments = from->details->arguments;
    account_.time.inMaking.at(static_cast<std::size_t>(kind)) += secondsOf(call.nanoseconds());
    objects_.add(object);
    return object;
}

void Process::makeObjects(CallMade& call, Word result, Word event) {
    const ObjectRef& from = call.objects[0];
    if (event != 0)
        make(call, Handle::Event, event)->place =
            from && from->details && from->details->queue ? from->details->queue->taken : 0;
    if (call.is(Call::clCreateKernelsInProgram)) {
        for (const Word each : call.sizes(2)) make(call, Handle::Kernel, each);
    }
    if (call.is(Call::clBuildProgram, Call::clCompileProgram) && from && from->details &&
        from->details->program) {
        from->details->program->source.options = call.pointees[3];
        if (call.status == 0) countBuild(call);
    }
    const Handle kind = record::handleAt(call.kinds, record::resultPlace);
    if (kind == Handle::None || result == 0) return;
    const ObjectRef object = make(call, kind, result);
    if (kind == Handle::Program) {
        object->details->program = std::make_unique<Program>();
        if (call.is(Call::clCreateProgramWithSource))
            object->details->program->source.text = std::move(call.pointees[2]);
        // A link that fails leaves its log in the program that it makes.
        if (call.is(Call::clLinkProgram)) call.objects[1] = object;
    }
    if (call.is(Call::clCreateSubBuffer) && kind == Handle::Memory && !call.sizes(3).empty())
        object->details->origin = call.sizes(3).front();
    if (kind == Handle::Queue) {
        object->details->queue = std::make_unique<Queue>();
        if (const ObjectRef device = objects_.find(call.arguments[1], Handle::Device))
            object->details->devices = {device};
        std::erase_if(queues_, [](const std::weak_ptr<Object>& each) { return each.expired(); });
        if (queues_.size() < 1024) queues_.push_back(object);
    }
}

void Process::changeObjects(const CallMade& call) {
    const ObjectRef& first = call.objects[0];
    if (call.is(Call::clSetKernelArg, Call::clSetKernelArgSVMPointer) && first && first->details) {
        Argument& argument = first->details->arguments[call.arguments[1]];
        argument.isShared = call.is(Call::clSetKernelArgSVMPointer);
        argument.size = argument.isShared ? sizeof(Word) : call.arguments[2];
        argument.value = call.pointees[3];
        argument.object = call.objects[3];
    }
    if (call.is(Call::clSetUserEventStatus) && first) first->place = 1;
    if (call.is(Call::clGetExtensionFunctionAddress, Call::clGetExtensionFunctionAddressForPlatform)) {
        const std::string& name = call.pointees[call.is(Call::clGetExtensionFunctionAddress) ? 0 : 1];
        makesUnseen_ = makesUnseen_ || name.starts_with("clCreate") || name.starts_with("clImport");
    }
    if (record::isLaunch(call.call)) {
        if (Explanation found = localArgumentsExceed(call))
            account_.mistakes.suspect(found->id, call.first(Handle::Kernel)->name(), Severity::Error, [&] {
                found->summary += " The driver took the launch all the same.";
                return *found;
            });
    }
}

}  // namespace clscope::programs
