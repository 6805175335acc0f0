#include "core/jobs/lab/rig.h"

#include "core/analysis/runs/difference.h"
#include "core/host/supervisor/weigh.h"
#include "core/os/blobs.h"
#include "core/os/files.h"
#include "core/scenario/file.h"

namespace clscope::lab {

using namespace scenario;
using namespace supervisor;

std::optional<SignatureRead> askSignature(const supervisor::Settings& settings, const Target& target,
                                          const KernelSource& source, const std::string& kernel) {
    std::optional<SignatureRead> read;
    supervisor::Watch watch;
    supervisor::runWorker(
        settings, ReadSignature{target, source, kernel}, supervisor::changesFor(target),
        [&](const Event& event) {
            if (const auto* answer = std::get_if<SignatureRead>(&event)) read = *answer;
        },
        watch);
    return read;
}

Rig::Rig(const Settings& settings, std::optional<double> tolerance)
    : settings_(settings), tolerance_(tolerance), folder_(os::temporaryFolder()) {}

/// Large data goes to a worker as a file.
std::string Rig::place(const Data& data, Dictionary<FilePart>& files) const {
    FilePart part;
    if (const auto* stored = std::get_if<Stored>(&data.form)) part = {stored->file->path, stored->start};
    if (const auto* held = std::get_if<std::string>(&data.form); held && held->size() > 4 * kibi) {
        part.path = formatText("{}/in{:016x}", folder(), std::hash<std::string>()(*held));
        if (!os::exists(part.path) && !os::writeFile(part.path, *held)) return {};
    }
    return part.path.empty() ? "" : files.emplace(formatText("{}", files.size()), part).first->first;
}

void Rig::performFrom(const Target& target, std::span<const Work> works, const Manner& manner,
                      std::vector<Performance>& done) {
    Perform request{.target = target, .folder = folder()};
    const auto inFile = [&](const std::string& /*object*/, const Data& data) {
        return place(data, request.files);
    };
    for (const Work& each : works)
        request.takes.push_back({writeFile(each.scenario, {}, {}, inFile), each.handling});
    Changes changes = manner.environment;
    changes.merge(changesFor(target));
    Settings settings = settings_;
    settings.deadlines.work = manner.deadline.value_or(settings.deadlines.work);

    const std::size_t end = done.size() + works.size();
    const std::uint64_t bytes = works.front().scenario.memoryBytes();
    Performance underway;
    Watch watch;
    const auto onEvent = [&](const Event& event) {
        const auto* performance = std::get_if<Performance>(&event);
        if (!performance || done.size() == end) return;
        underway = *performance;
        if (!underway.done) return;
        if (underway.cause && !underway.ran() && !underway.excess)
            underway.excuse = weigh(settings,
                                    {.cause = *underway.cause,
                                     .words = watch.printed() + "\n" + underway.log,
                                     .usersWork = true,
                                     .workBytes = bytes},
                                    sentenceOf(*underway.cause, underway.what));
        done.push_back(std::exchange(underway, {}));
        if (manner.onProgress) manner.onProgress(done.size());
    };
    const auto death = runWorker(settings, request, changes, onEvent, watch);
    if (!death || done.size() == end || death->step.stage == Stage::Exit) return;
    underway.done = true;
    underway.cause = death->cause;
    underway.what = formatText("it {} {}", processEnd(death->cause), describe(death->step));
    underway.log = death->output;
    underway.diedBuilding = death->step.stage == Stage::Build;
    underway.excuse = weigh(settings, *death, bytes);
    done.push_back(underway);
}

std::vector<Performance> Rig::perform(const Target& target, const std::vector<Work>& works,
                                      const Manner& manner) {
    // Each work carries its source, so a long sweep goes in several requests.
    constexpr std::size_t mostAtOnce = 64;
    std::vector<Performance> done;
    while (done.size() < works.size()) {
        const std::size_t before = done.size();
        performFrom(target, std::span(works).subspan(before, std::min(mostAtOnce, works.size() - before)),
                    manner, done);
        if (done.size() == before || !manner.goesOn) break;
    }
    return done;
}

Performance Rig::once(const Target& target, const Work& work, const Manner& manner) {
    const auto done = perform(target, {work}, manner);
    return done.empty() ? Performance{} : done.front();
}

Data Rig::outputOf(const Performance& performance, const Create& object) const {
    const auto digest = performance.outputs.find(object.name);
    if (digest == performance.outputs.end()) return object.data.value_or(zeros(object.type, object.items));
    // A worker shares its memory with a kernel that may stray, so the name and the size are not trusted.
    Blob file = os::openBlob(folder() + "/" + fileName(digest->second)).value_or(blobOf(""));
    file.size = object.count() * sizeOf(object.type.element);
    return {object.type.element, Stored{std::make_shared<const Blob>(file)}};
}

double Rig::toleranceFor(Element element) const {
    return tolerance_.value_or(analysis::roundingAllowance(std::min(element, coarsest_.value_or(element))));
}

Expect Rig::expectation(const Create& object, const Performance& right, std::uint64_t first) const {
    constexpr std::uint64_t mostExpected = 64;
    const Data all = outputOf(right, object);
    Expect expect = analysis::expectationOf(object, all, toleranceFor(all.element));
    expect.values = all.piece(first, mostExpected);
    if (expect.count() < all.count()) expect.at = first;
    return expect;
}

std::vector<Disagreement> Rig::differences(const Scenario& work, const Performance& right,
                                           const Performance& actual, bool withPictures) const {
    const auto digest = [](const Performance& of, const std::string& name) {
        return of.outputs.contains(name) ? of.outputs.at(name) : "";
    };
    std::vector<Disagreement> found;
    for (const Create* object : work.all<Create>()) {
        if (digest(right, object->name) == digest(actual, object->name)) continue;
        Disagreement difference = analysis::differenceOf(
            *object, outputOf(right, *object), outputOf(actual, *object), toleranceFor(object->type.element),
            withPictures ? analysis::rowLength(work, *object) : 0);
        if (difference.count > 0) found.push_back(std::move(difference));
    }
    return found;
}

bool Rig::agree(const Scenario& work, const Performance& one, const Performance& other) const {
    return one.ran() && other.ran() && one.missed() == other.missed() &&
           differences(work, one, other).empty();
}

}  // namespace clscope::lab
