// From a record's bytes to calls.

#include <cstring>

#include "core/analysis/programs/process.h"
#include "core/base/units.h"

namespace clscope::programs {
namespace {

using record::Entry;

constexpr std::size_t longestJoined = 32 * mebi;
constexpr std::size_t deepestNesting = 64;

/// How many words an entry starts with. A Begin is all words.
std::size_t wordsIn(record::Head head, std::size_t bodyBytes) {
    switch (head.entry) {
    case Entry::Start: return 2;
    case Entry::Begin: return std::clamp<std::size_t>(bodyBytes / sizeof(Word), 2, 2 + record::mostArguments);
    case Entry::Fact: return 3;
    case Entry::End:
    case Entry::Timing: return 5;
    default: return 0;
    }
}

}  // namespace

void Process::read(std::string_view segment) {
    record::Head head;
    while (!damaged_ && segment.size() >= sizeof head) {
        std::memcpy(static_cast<void*>(&head), segment.data(), sizeof head);
        if (head.size == 0) return;
        damaged_ = head.size < sizeof head || head.size > segment.size() ||
                   !take(head, segment.substr(sizeof head, head.size - sizeof head));
        segment.remove_prefix(
            std::min((head.size + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word), segment.size()));
    }
}

bool Process::take(record::Head head, std::string_view body) {
    std::array<Word, 2 + record::mostArguments> room{};
    const Words words(room.data(), wordsIn(head, body.size()));
    if (body.size() < words.size_bytes() || (id_ == 0) != (head.entry == Entry::Start)) return false;
    body.remove_prefix(body.copy(reinterpret_cast<char*>(room.data()), words.size_bytes()));
    Thread& thread = threads_[head.thread];
    CallMade* call = thread.depth > 0 ? &thread.calls[thread.depth - 1] : nullptr;
    switch (head.entry) {
    case Entry::Start:
        id_ = words[0];
        forked_ = words[1] != 0;
        folder_ = body;
        return true;
    case Entry::Begin:
        if (head.tag >= record::callNames.size() || thread.depth >= deepestNesting) return false;
        begin(head, words);
        return true;
    case Entry::Pointee:
        if (!call || head.tag >= call->count) return false;
        if (call->pointees.at(head.tag).size() < longestJoined) call->pointees.at(head.tag) += body;
        checkPointee(*call, head.tag);
        return true;
    case Entry::End:
        // A child that was forked inside a callback returns from a call that its parent began.
        if (call) end(thread, words);
        return call || forked_;
    case Entry::Fact: learn(call, static_cast<Fact>(head.tag), words, body); return true;
    case Entry::Timing: takeTimes(words); return true;
    case Entry::Exit: exitThread_ = head.thread; return true;
    }
    return false;
}

void Process::begin(record::Head head, Words words) {
    Thread& thread = threads_[head.thread];
    settleFailure(thread);
    if (thread.depth == thread.calls.size()) thread.calls.emplace_back();
    CallMade& call = thread.calls[thread.depth++];
    for (std::size_t place = 0; place < call.count; ++place) {
        call.arguments[place] = 0;
        call.objects[place] = nullptr;
        call.pointees[place].clear();
    }
    call.call = static_cast<Call>(head.tag);
    call.thread = head.thread;
    call.began = words[0];
    call.kinds = words[1];
    call.count = words.size() - 2;
    call.suspicion.reset();
    call.ended = 0;
    call.status = 0;
    std::ranges::copy(words.subspan(2), call.arguments.begin());
    ++account_.calls;
    checkHandles(call);
}

void Process::end(Thread& thread, Words words) {
    CallMade& call = thread.calls[--thread.depth];
    call.ended = words[0];
    call.status = static_cast<int>(words[1]);
    lastCall_ = call.call;
    if (call.status == 0) {
        countCommand(thread, call, words[4]);
        countWait(thread, call);
        changeObjects(call);
        account_.mistakes.noteSuccess(call);
    }
    makeObjects(call, words[2], words[3]);
    if (thread.depth == 0) countCall(thread, call);
    if (call.status == 0) return;
    settleFailure(thread);
    thread.failed = call;
    thread.suspects.clear();
    for (const Unfinished& each : unfinished()) appendOnce(thread.suspects, each.kernel);
}

void Process::settleFailure(Thread& thread) {
    if (!thread.failed) return;
    account_.mistakes.noteFailure(*thread.failed, thread.suspects);
    thread.failed.reset();
}

void Process::learn(const CallMade* during, Fact fact, Words words, std::string_view bytes) {
    if (fact == Fact::Version)
        objects_.add(std::make_shared<Object>(Object{.kind = Handle::Device, .handle = words[0]}));
    if (fact == Fact::Captured) {
        if (during && record::isLaunch(during->call) && !bytes.empty())
            account_.captured = captureOf(*during, static_cast<record::Capturing>(bytes.front()),
                                          static_cast<int>(words[1]), folder_);
        return;
    }
    const ObjectRef object = objects_.find(words[0]);
    if (!object || !object->details) return;
    auto& answers = object->details->answers;
    auto answer = std::ranges::find_if(
        answers, [&](const Details::Answer& each) { return each.fact == fact && each.about == words[1]; });
    if (answer == answers.end()) answer = answers.insert(answer, {fact, words[1]});
    if (words[2] == 0) answer->bytes.clear();
    if (answer->bytes.size() < longestJoined) answer->bytes += bytes;

    if (fact == Fact::Devices) {
        for (const Word each : numbersIn(bytes)) {
            if (const ObjectRef device = objects_.find(each, Handle::Device))
                object->details->devices.push_back(device);
        }
    }
    if (fact == Fact::Name && object->kind == Handle::Kernel) {
        object->details->tally = &account_.time.kernels[object->name()];
        object->details->tally->name = object->name();
        const Program* program = object->program();
        if (program && program->build && program->build->kernels.size() < 4)
            appendOnce(program->build->kernels, object->name());
    }
}

void Process::finish(std::optional<Word> end) {
    for (auto& [number, thread] : threads_) {
        settleFailure(thread);
        if (!end || thread.depth == 0) continue;
        thread.calls.front().ended = *end;
        countCall(thread, thread.calls.front());
    }
}

std::vector<const CallMade*> Process::inFlight() const {
    std::vector<const CallMade*> calls;
    for (const auto& [number, thread] : threads_) {
        if (thread.depth > 0 && exitThread_.value_or(number) == number)
            calls.push_back(&thread.calls[thread.depth - 1]);
    }
    std::ranges::sort(calls, std::greater<>(), &CallMade::began);
    return calls;
}

}  // namespace clscope::programs
