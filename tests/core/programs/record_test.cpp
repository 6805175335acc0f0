// Reading a record, from entries that are made up here.

#include <QTest>

#include "core/analysis/programs/judgement.h"
#include "tests/core/support/for_all.h"

using namespace clscope;
using namespace clscope::programs;
using record::Entry;

namespace {

constexpr Word device = 0x100;
constexpr Word context = 0x200;
constexpr Word queue = 0x300;
constexpr Word program = 0x400;
constexpr Word kernel = 0x500;
constexpr Word buffer = 0x600;

std::string bytesOf(const Numbers& words) {
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)};
}

/// A process that has made all of the above.
class Script {
public:
    Script() {
        add(Entry::Start, 0, {1, 0}, "/");
        fact(Fact::Version, device, 0, "OpenCL 1.2");
        fact(Fact::Name, device, 0, "card");
        fact(Fact::MostItems, device, 0, bytesOf({1024, 1024, 64}));
        make(Call::clCreateContext, {}, Handle::Context, context);
        fact(Fact::Devices, context, 0, bytesOf({device}));
        make(Call::clCreateCommandQueue, {{Handle::Context, context}, {Handle::Device, device}},
             Handle::Queue, queue);
        make(Call::clCreateProgramWithSource, {{Handle::Context, context}, {}, {}}, Handle::Program, program);
        make(Call::clCreateKernel, {{Handle::Program, program}, {}}, Handle::Kernel, kernel);
        fact(Fact::Name, kernel, 0, "blur");
        fact(Fact::MostGroup, kernel, device, bytesOf({256}));
        make(Call::clCreateBuffer, {{Handle::Context, context}}, Handle::Memory, buffer);
    }

    using Arguments = std::vector<std::pair<Handle, Word>>;

    void add(Entry entry, auto tag, const Numbers& words, const std::string& rest = {}) {
        const std::string body = bytesOf(words) + rest;
        bytes += bytesOf({std::bit_cast<Word>(record::Head{static_cast<std::uint32_t>(body.size() + 8), entry,
                                                           static_cast<std::uint8_t>(tag)})}) +
                 body;
        bytes.resize((bytes.size() + 7) / 8 * 8);
    }
    void fact(Fact which, Word object, Word about, const std::string& answer) {
        add(Entry::Fact, which, {object, about, 0}, answer);
    }
    void begin(Call call, const Arguments& arguments, Handle result = Handle::None) {
        Numbers words{clock += 1000, static_cast<Word>(result) << 60U};
        for (const auto& [kind, value] : arguments) {
            words[1] |= static_cast<Word>(kind) << (4 * (words.size() - 2));
            words.push_back(value);
        }
        add(Entry::Begin, call, words);
    }
    void end(int status, Word result = 0, Word ticket = 0) {
        add(Entry::End, 0, {clock += 1000, static_cast<Word>(status), result, 0, ticket});
    }
    void make(Call call, const Arguments& arguments, Handle kind = Handle::None, Word result = 0) {
        begin(call, arguments, kind);
        end(0, result);
    }
    /// With `nanoseconds`, it is timed.
    void launch(const Numbers& global, const Numbers& local, int status = 0, Word nanoseconds = 0) {
        begin(Call::clEnqueueNDRangeKernel,
              {{Handle::Queue, queue}, {Handle::Kernel, kernel}, {}, {}, {}, {}});
        add(Entry::Pointee, 4, global);
        add(Entry::Pointee, 5, local);
        const Word ticket = nanoseconds > 0 ? clock : 0;
        end(status, 0, ticket);
        if (ticket > 0) add(Entry::Timing, 0, {ticket, 5000, 5000, 5000 + nanoseconds, clock += nanoseconds});
    }

    std::string bytes;
    Word clock = 0;
};

Report judged(const std::string& bytes, std::int64_t status = 0) {
    Account account;
    std::deque<Process> processes;
    processes.emplace_back(account).read(bytes);
    processes.back().finish(std::nullopt);
    Report report{.trace = Trace{.exitStatus = status, .seconds = 1, .calls = account.calls}};
    account.time.fill(*report.trace);
    report.findings = judge({.account = account,
                             .processes = processes,
                             .trace = *report.trace,
                             .machine = report,
                             .firstProcess = 1});
    return report;
}

class RecordTest : public QObject {
    Q_OBJECT

private slots:
    void theKernelsOwnLimitIsTheOneNamed() {
        Script script;
        script.launch({512, 512}, {32, 32}, code::invalidGroupSize);
        const Finding found = judged(script.bytes).findings.at(0);
        QCOMPARE(found.summary,
                 "blur was launched in groups of 32×32 = 1,024, but this kernel allows 256 on card.");
        QVERIFY(found.fix.starts_with("Use 16×16."));
    }

    void aLateErrorNamesTheKernelEvenIfItsEventThenEnds() {
        Script script;
        script.begin(Call::clEnqueueTask, {{Handle::Queue, queue}, {Handle::Kernel, kernel}});
        script.end(0, 0, 1);
        script.begin(Call::clFinish, {{Handle::Queue, queue}});
        script.end(code::outOfResources);
        script.add(Entry::Timing, 0, {1, 0, 0, 0, script.clock});
        const Finding found = judged(script.bytes).findings.at(0);
        QVERIFY2(contains(found.summary, "a fault in blur"), found.summary.c_str());
        QVERIFY(contains(found.fix, "--capture blur"));
    }

    void theGroupThatIsSuggestedAlwaysFits() {
        QVERIFY(test::forAllNumbers([](std::uint64_t seed) {
            const Numbers global{1 + (seed % 4001), 1 + (seed / 7 % 997), 1 + (seed / 11 % 256)};
            Script script;
            script.launch(global, {257 + (seed % 5000), 1 + (seed % 33), 1 + (seed % 101)},
                          code::invalidGroupSize);
            const std::string fix = judged(script.bytes).findings.at(0).fix;
            Numbers group;
            for (const std::string& side : split(replaced(fix.substr(4, fix.find('.') - 4), "×", " "), " "))
                group.push_back(*parseUnsigned(side));
            return productOf(group) <= 256 && group.at(2) <= 64 &&
                   std::ranges::equal(global, group, [](Word whole, Word part) { return whole % part == 0; });
        }));
    }

    void onlyAChangedGroupIsASecondTry() {
        Script overlooks;
        overlooks.launch({60}, {16}, code::invalidGroupSize);
        Script retries = overlooks;
        overlooks.launch({64}, {16});
        retries.launch({60}, {4});
        QCOMPARE(judged(overlooks.bytes).findings.at(0).severity, Severity::Error);
        QCOMPARE(judged(retries.bytes, 1).countFindings(Severity::Error), 0U);
    }

    void untimedLaunchesAreTakenToBeLikeThoseOfTheirSize() {
        Script script;
        script.launch({1U << 20U}, {}, 0, 50'000'000);
        script.launch({64}, {}, 0, 1000);
        for (int i = 0; i < 999; ++i) script.launch({64}, {});
        const TracedKernel blur = judged(script.bytes).trace->kernels.at(0);
        QCOMPARE(std::pair(blur.launches, blur.timed), (std::pair<Word, Word>(1001, 2)));
        QCOMPARE(*blur.seconds, 0.051);
    }

    void aHandleThatIsReusedOrHandedBackIsNotReleased() {
        const auto accused = [](const auto& between) {
            Script script;
            script.make(Call::clReleaseMemObject, {{Handle::Memory, buffer}});
            between(script);
            script.make(Call::clRetainMemObject, {{Handle::Memory, buffer}});
            return !judged(script.bytes).findings.empty();
        };
        QVERIFY(accused([](Script& /*script*/) {}));
        QVERIFY(
            !accused([](Script& script) { script.make(Call::clCreateBuffer, {}, Handle::Memory, buffer); }));
        QVERIFY(!accused([](Script& script) {
            script.begin(Call::clGetMemObjectInfo, Script::Arguments(5));
            script.add(Entry::Pointee, 3, {buffer});
            script.end(0);
        }));
    }

    void noRecordHarmsTheReader() {
        Script script;
        script.launch({512, 512}, {32, 32}, code::invalidGroupSize);
        script.launch({64}, {}, 0, 1000);
        script.make(Call::clFinish, {{Handle::Queue, queue}});
        script.begin(Call::clEnqueueReadBuffer,
                     {{Handle::Queue, queue}, {Handle::Memory, buffer}, {}, {}, {}});
        const auto survives = [](const std::string& bytes) {
            return judged(bytes, 139).trace->calls <= bytes.size() / 24;
        };
        QVERIFY(test::forAllBytes(survives));
        QVERIFY(test::forAllDamageTo(script.bytes, survives));
        // Damage that keeps the entries whole gets further: any call, with any kinds, status and facts.
        QVERIFY(test::forAllNumbers([&](std::uint64_t seed) {
            const auto next = [&](Word below) {
                return ((seed = (seed * 6364136223846793005U) + 1442695040888963407U) >> 33U) % below;
            };
            Script wild;
            for (int turn = 0; turn < 60; ++turn) {
                Script::Arguments arguments(next(15));
                for (auto& each : arguments) each = {static_cast<Handle>(next(10)), 0x100 * next(8)};
                wild.begin(static_cast<Call>(next(record::callNames.size())), arguments,
                           static_cast<Handle>(next(10)));
                if (!arguments.empty())
                    wild.add(Entry::Pointee, next(arguments.size()), Numbers(next(4), 0x100 * next(8)));
                if (next(20) > 0)
                    wild.end(next(2) == 0 ? 0 : -static_cast<int>(next(67)), 0x100 * next(8), next(3));
                wild.fact(static_cast<Fact>(next(35)), 0x100 * next(8), 0x100 * next(2),
                          bytesOf(Numbers(next(4), 0x100 * next(8))));
                wild.add(Entry::Timing, 0, {next(3), 2000, 2000, 2001, wild.clock});
            }
            return survives(wild.bytes);
        }));
    }
};

}  // namespace

QTEST_GUILESS_MAIN(RecordTest)
#include "record_test.moc"
