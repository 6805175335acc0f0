#pragma once

#include <span>
#include <utility>

#include "core/analysis/programs/captured.h"
#include "core/analysis/programs/mistakes.h"

namespace clscope::programs {

/// What all of a program's processes add to.
struct Account {
    Timesheet time;
    Mistakes mistakes;
    std::uint64_t calls = 0;
    std::optional<CapturedLaunch> captured;
};

/// A kernel that is not known to have finished.
struct Unfinished {
    std::string kernel;
    /// Its newest launch, from 1.
    std::uint64_t launch = 0;
    ObjectRef device;
};

/// Follows one process through its record.
class Process {
public:
    explicit Process(Account& account) : account_(account) {}

    /// One file of the record. After damage, the rest of the record is passed over.
    void read(std::string_view segment);
    /// After the last. Where the time of its end is known, the calls in flight count up to it.
    void finish(std::optional<Word> end);

    [[nodiscard]] bool damaged() const { return damaged_; }
    [[nodiscard]] Word id() const { return id_; }
    [[nodiscard]] bool exited() const { return exitThread_.has_value(); }
    /// The calls that have not returned, the newest first. After exit(), only that in the thread which called
    /// it.
    [[nodiscard]] std::vector<const CallMade*> inFlight() const;
    [[nodiscard]] std::optional<Call> lastCall() const { return lastCall_; }
    [[nodiscard]] std::vector<Unfinished> unfinished() const;
    [[nodiscard]] const Objects& objects() const { return objects_; }
    [[nodiscard]] std::uint64_t launches() const { return launches_; }
    [[nodiscard]] std::uint64_t commands() const { return commands_; }

private:
    struct Thread {
        /// A callback can make a call inside another. Those past `depth` are kept for their memory.
        std::vector<CallMade> calls;
        std::size_t depth = 0;
        /// The facts that explain a failure follow its end, so it is judged at the thread's next call.
        std::optional<CallMade> failed;
        /// The kernels that had not finished then.
        Strings suspects;
        bool hasLane = false;
        std::optional<std::size_t> lane;
        /// Since it last waited.
        std::uint64_t launches = 0;
        Word lastLaunchBegan = 0;
        KernelTally* lastKernel = nullptr;
    };
    /// A command whose times are yet to come.
    struct Awaited {
        ObjectRef queue;
        std::uint64_t place = 0;
        Tally::Stratum* stratum = nullptr;
        Activity activity = Activity::Kernel;
        std::string_view name;
        Word began = 0;
        std::uint64_t launch = 0;
    };
    using Words = std::span<const Word>;

    // process_entries.cpp
    bool take(record::Head head, std::string_view body);
    void begin(record::Head head, Words words);
    void end(Thread& thread, Words words);
    void learn(const CallMade* during, Fact fact, Words words, std::string_view bytes);
    void settleFailure(Thread& thread);

    // process_objects.cpp
    void checkHandles(CallMade& call);
    void checkPointee(CallMade& call, std::size_t place);
    void suspectRelease(CallMade& call, const Object& object, const std::function<std::string()>& how);
    ObjectRef make(const CallMade& call, Handle kind, Word handle);
    void makeObjects(CallMade& call, Word result, Word event);
    void changeObjects(const CallMade& call);

    // process_time.cpp
    void countCommand(Thread& thread, const CallMade& call, Word ticket);
    void countWait(Thread& thread, const CallMade& call);
    void countBuild(const CallMade& call);
    void countCall(Thread& thread, const CallMade& call);
    void takeTimes(Words words);

    Account& account_;
    Word id_ = 0;
    bool forked_ = false;
    bool damaged_ = false;
    std::string folder_;
    std::optional<std::uint16_t> exitThread_;
    std::optional<Call> lastCall_;
    std::unordered_map<std::uint16_t, Thread> threads_;
    Objects objects_;
    std::vector<std::weak_ptr<Object>> queues_;
    std::unordered_map<Word, Awaited> awaited_;
    std::map<const KernelTally*, std::uint64_t> launchNumbers_;
    std::uint64_t launches_ = 0;
    std::uint64_t commands_ = 0;
    /// Whether it has fetched a function that makes objects out of the layer's sight.
    bool makesUnseen_ = false;
};

}  // namespace clscope::programs
