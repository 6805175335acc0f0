#pragma once

#include <memory>
#include <unordered_map>

#include "core/base/version.h"
#include "core/model/record.h"
#include "core/model/run_spec.h"

// A traced process's OpenCL objects and calls, as its record tells of them. A record may be damaged, so no
// number in it is trusted as a size or an index.

namespace clscope::programs {

using record::Call;
using record::Fact;
using record::Handle;
using record::Word;

struct Object;
using ObjectRef = std::shared_ptr<Object>;
struct KernelTally;
struct BuildTally;

/// What a kernel was last given for a parameter.
struct Argument {
    std::uint64_t size = 0;
    /// Empty for local memory, and for a null buffer.
    std::string value;
    ObjectRef object;
    bool isShared = false;
};

struct Program {
    /// Empty for one from a binary, from IL or from linking.
    KernelSource source;
    BuildTally* build = nullptr;
};

struct Queue {
    struct Launched {
        std::uint64_t place = 0;
        /// Among the launches of its kernel.
        std::uint64_t number = 0;
    };
    /// How many commands it has taken, and up to which they are known to have ended.
    std::uint64_t taken = 0;
    std::uint64_t ended = 0;
    std::map<KernelTally*, Launched> lastLaunches;
    bool hasLane = false;
    /// How far the device's clock is ahead of the host's, in nanoseconds.
    std::int64_t clockLead = std::numeric_limits<std::int64_t>::max();
    std::optional<std::size_t> lane;
    /// Of the command timed last: its start by the device's clock, and its call's by the host's.
    Word lastStart = 0;
    Word lastBegan = 0;
};

/// What an object has besides its life. An event has none of it.
struct Details {
    struct Answer {
        Fact fact;
        Word about;
        std::string bytes;
    };
    std::vector<Answer> answers;
    /// A context's, or a queue's one.
    std::vector<ObjectRef> devices;
    std::unique_ptr<Program> program;
    std::unique_ptr<Queue> queue;
    std::map<Word, Argument> arguments;
    KernelTally* tally = nullptr;
    /// Where a sub-buffer starts.
    std::uint64_t origin = 0;
    /// A device's: how many more of its times the host's clock has borne out than belied.
    std::int64_t timerCredit = 0;
};

struct Object {
    Handle kind = Handle::None;
    Call maker{};
    /// Whether the program may rightly meet it again after its last release.
    bool lingers = false;
    std::int64_t references = 1;
    Word handle = 0;
    /// How much work its process had asked for when it was made: see Process::launches and commands.
    std::uint64_t launchesBefore = 0;
    std::uint64_t commandsBefore = 0;
    /// An event's place in its queue. A user event's is 1 once it has been set.
    std::uint64_t place = 0;
    /// What it was made from: a context, a program, a buffer or a queue.
    ObjectRef parent;
    std::unique_ptr<Details> details = kind == Handle::Event ? nullptr : std::make_unique<Details>();

    [[nodiscard]] bool released() const { return references <= 0; }
    [[nodiscard]] std::string_view bytes(Fact fact, Word about = 0) const;
    [[nodiscard]] std::string text(Fact fact, Word about = 0) const;
    /// Zero where the driver did not say.
    [[nodiscard]] std::uint64_t number(Fact fact, Word about = 0) const;
    [[nodiscard]] std::string name() const;
    /// Those of its queue or its context.
    [[nodiscard]] const std::vector<ObjectRef>& devices() const;
    /// Of itself or of its kernel. Null for any other.
    [[nodiscard]] const Program* program() const;
};

/// The 64-bit numbers in some bytes.
Numbers numbersIn(std::string_view bytes);
/// "buffer", "kernel".
std::string nounFor(Handle kind);
/// "32×32".
std::string shapeText(const Numbers& sides);
/// It stops at the largest number.
std::uint64_t productOf(const Numbers& sides);

/// Whether kernels run in the program's own process: a CPU or a simulator.
bool runsOnHost(const Object& device);
bool isSimulator(const Object& device);
/// The few times of such a timer that look possible are as wrong as the rest.
inline bool hasFalseTimer(const ObjectRef& device) {
    return device && device->details->timerCredit < 0;
}

/// A kernel's parameters by its source; none where that does not show them for certain.
std::vector<Parameter> declaredParameters(const Object& kernel);
/// "argument 2 (width)".
std::string argumentText(const Object& kernel, Word index);
/// Its type as the driver or the source gives it, as "int" or "float*". Empty if neither does.
std::string argumentType(const Object& kernel, Word index);

struct CallMade {
    Call call{};
    std::uint16_t thread = 0;
    Word began = 0;
    Word kinds = 0;
    std::size_t count = 0;
    std::array<Word, record::mostArguments> arguments{};
    /// Null for an argument that is no known object.
    std::array<ObjectRef, record::mostArguments> objects;
    std::array<std::string, record::mostArguments> pointees;
    /// Whether a finding already says what is wrong with it, and which of the account's mistakes that is.
    std::optional<std::size_t> suspicion;

    Word ended = 0;
    int status = 0;

    [[nodiscard]] bool is(auto... calls) const { return ((call == calls) || ...); }
    [[nodiscard]] std::string name() const { return std::string(record::nameOfCall(call)); }
    [[nodiscard]] Numbers sizes(std::size_t place) const { return numbersIn(pointees[place]); }
    [[nodiscard]] Word nanoseconds() const { return ended > began ? ended - began : 0; }
    /// The first argument that is a known object of this kind.
    [[nodiscard]] const Object* first(Handle kind) const;
    /// The first of those that it concerns.
    [[nodiscard]] const Object* device() const;
    /// Of a launch. The local size is empty where the driver chooses.
    [[nodiscard]] Numbers global() const { return is(Call::clEnqueueTask) ? Numbers{1} : sizes(4); }
    [[nodiscard]] Numbers local() const { return is(Call::clEnqueueTask) ? Numbers{1} : sizes(5); }
};

/// The objects of one process, by handle. A released one stays until its handle or its room is needed.
class Objects {
public:
    [[nodiscard]] ObjectRef find(Word handle) const;
    [[nodiscard]] ObjectRef find(Word handle, Handle kind) const;
    /// Past a limit, it is only counted.
    void add(const ObjectRef& object);
    void release(const ObjectRef& object, Handle kind);

    [[nodiscard]] const std::unordered_map<Word, ObjectRef>& all() const { return known_; }
    [[nodiscard]] std::uint64_t unlisted(Handle kind) const {
        return unlisted_[static_cast<std::size_t>(kind)];
    }

private:
    std::unordered_map<Word, ObjectRef> known_;
    /// Since the last clearing.
    std::size_t releases_ = 0;
    std::array<std::uint64_t, record::handleKinds> unlisted_{};
};

}  // namespace clscope::programs
