#include "core/device/opencl/query.h"

#include "tests/core/support/compare.h"
#include "tests/core/support/for_all.h"

using namespace clscope;
using namespace clscope::opencl;
using namespace clscope::test;
using namespace std::string_literals;
using catalog::Layout;
using catalog::Set;

namespace {

template <class T>
std::string bytesOf(std::initializer_list<T> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

bool isSound(const Reading& reading, const PropertyValue& value) {
    return reading.value == value && !reading.malformed && reading.complaint.empty();
}

/// A driver that announces `announced` bytes, and then writes all of `answer`, whatever the room.
Getter answering(const std::string& answer, std::size_t announced) {
    return [=](std::size_t /*room*/, void* value, std::size_t* size) {
        if (value) answer.copy(static_cast<char*>(value), answer.size());
        *size = value ? answer.size() : announced;
        return CL_SUCCESS;
    };
}

class QueryTest : public QObject {
    Q_OBJECT

private slots:
    void scalarsBecomeFlagsNumbersAndNames() {
        QVERIFY(isSound(decode(bytesOf<cl_bool>({2}), {Layout::Bool}), true));
        QVERIFY(isSound(decode(bytesOf<cl_ulong>({UINT64_MAX}), {Layout::ULong}), UINT64_MAX));
        QVERIFY(isSound(
            decode(bytesOf<cl_uint>({CL_GLOBAL}), {.layout = Layout::Enum, .set = Set::LocalMemoryType}),
            "CL_GLOBAL"s));
        QVERIFY(isSound(decode(bytesOf<cl_ulong>({CL_FP_DENORM | CL_FP_FMA}),
                               {.layout = Layout::Bits, .set = Set::FpConfig}),
                        Strings{"CL_FP_DENORM", "CL_FP_FMA"}));
    }

    void anIntegerOfTheWrongWidthIsReadAndReported() {
        const Reading reading = decode(bytesOf<cl_uint>({256}), {Layout::ULong});
        QVERIFY(reading.value == PropertyValue(std::uint64_t{256}));
        QVERIFY(reading.malformed);
        VERIFY_CONTAINS(reading.complaint, "4 bytes");
    }

    void anAnswerOfAnImpossibleSizeGivesNoValue() {
        for (const Layout layout : {Layout::UInt, Layout::Sizes, Layout::Uuid, Layout::NamedVersions}) {
            const Reading reading = decode("abc", {layout});
            QVERIFY(!reading.value && reading.malformed);
        }
    }

    void aStringEndsAtItsZero() {
        QVERIFY(isSound(decode("cpu\0\xFFjunk"s, {Layout::Text}), "cpu"s));
        QVERIFY(isSound(decode("", {Layout::Text}), ""s));
        QVERIFY(isSound(decode(" a  b;c \0"s, {Layout::Words}), Strings{"a", "b", "c"}));
    }

    void anUnterminatedStringIsKeptWholeAndReported() {
        const Reading reading = decode("cpu", {Layout::Text});
        QVERIFY(reading.value == PropertyValue("cpu"s));
        VERIFY_CONTAINS(reading.complaint, "terminating zero");
    }

    void bytesThatAreNotUtf8AreReplacedAndReported() {
        const Reading reading = decode("x\xFFy\0"s, {Layout::Text});
        QVERIFY(reading.value == PropertyValue("x\uFFFDy"s));
        QVERIFY(reading.malformed);
    }

    void arraysAreReadByTheirElements() {
        QVERIFY(isSound(decode(bytesOf<std::size_t>({1024, 1024, 64}), {Layout::Sizes}),
                        Numbers{1024, 1024, 64}));
        QVERIFY(isSound(decode("", {Layout::Sizes}), Strings{}));
        std::string entry = bytesOf<cl_uint>({0x402000}) + "SPIR-V";
        entry.resize(68);
        QVERIFY(
            isSound(decode(entry, {Layout::NamedVersions}), std::vector<NamedVersion>{{"SPIR-V", "1.2.0"}}));
    }

    void aLoneZeroIsAnEmptyListOfPartitions() {
        QVERIFY(isSound(
            decode(bytesOf<std::intptr_t>({0}), {.layout = Layout::Partitions, .set = Set::Partition}),
            Strings{}));
    }

    void recordsReadAsOtherToolsWriteThem() {
        QVERIFY(isSound(decode(bytesOf<cl_uint>({0, 0x3B, 0, 1}), {Layout::PciBusInfo}), "0000:3b:00.1"s));
        QVERIFY(isSound(decode("0123456789:;<=>?", {Layout::Uuid}), "30313233-3435-3637-3839-3a3b3c3d3e3f"s));
    }

    void anyBytesGiveEveryPropertyAValueOrAComplaint() {
        QVERIFY(forAllBytes([](const std::string& bytes) {
            return std::ranges::all_of(catalog::deviceProperties(), [&](const catalog::Property& property) {
                // Only the worker's isolation can save it from a wild pointer.
                if (property.type.layout == Layout::TextPointers) return true;
                const Reading reading =
                    decode(bytes, property.type, [](const void* /*handle*/) { return "a handle"s; });
                return reading.malformed ? !reading.complaint.empty() : reading.value.has_value();
            });
        }));
    }

    void aTerabyteAnswerIsNeverFetched() {
        const Reading reading = query(answering("x", std::size_t{1} << 40U), {Layout::Text});
        QVERIFY(!reading.value && reading.malformed);
        VERIFY_CONTAINS(reading.complaint, "1 TiB");
    }

    void onlyTheAnnouncedPartOfAnOverrunIsBelieved() {
        QCOMPARE(queryText(answering("cpu" + std::string(200, 'x'), 3)), "cpu"s);
    }

    void aDriverThatGivesNoSizeForANumberIsStillAsked() {
        QCOMPARE(queryNumber(answering(bytesOf<cl_uint>({7}), 0), Layout::UInt),
                 std::optional<std::uint64_t>(7));
    }

    void aRefusalNamesItsError() {
        const auto refuse = [](std::size_t /*room*/, void* /*value*/, std::size_t* /*size*/) {
            return CL_INVALID_VALUE;
        };
        const Reading reading = query(refuse, {Layout::UInt});
        QVERIFY(!reading.value && !reading.malformed);
        VERIFY_CONTAINS(reading.complaint, "CL_INVALID_VALUE (-30)");
    }
};

}  // namespace

QTEST_GUILESS_MAIN(QueryTest)
#include "query_test.moc"
