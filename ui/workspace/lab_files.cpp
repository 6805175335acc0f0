// What the lab opens and saves.

#include "core/analysis/runs/plan.h"
#include "core/files/inputs.h"
#include "core/os/files.h"
#include "ui/workspace/sharing.h"

namespace clscope::ui {
namespace {

Result<analysis::Reopened> reopenWithFiles(const RunSpec& spec) {
    return files::openData(spec).and_then(
        [&](const Dictionary<Blob>& blobs) { return analysis::reopen(spec, blobs); });
}

}  // namespace

Result<> Lab::open(const std::string& path) {
    const RunSpec blank{.referee = form().spec.referee};
    if (files::isScenarioName(path)) {
        return files::openScenario(blank, path)
            .and_then([](const files::OpenedRun& opened) { return reopenWithFiles(opened.spec); })
            .map([&](const analysis::Reopened& found) {
                restore({formOf(found.spec), formOf(found.spec), path, found.outline});
            });
    }
    return files::openKernel(path).map([&](const std::string& text) {
        // The launch stays for a file that is opened again after an edit elsewhere, but the example's and
        // a scenario's suit no other kernel.
        Draft opened{.form = form(), .kept = draft_.kept, .path = path};
        if (form() == exampleForm() || form().isFixed()) opened.form = opened.kept = formOf(blank);
        opened.form.spec.source.text = opened.kept.spec.source.text = text;
        restore(std::move(opened));
    });
}

bool Lab::wouldLoseEdits(const std::string& path) const {
    if (form().isFixed()) return false;
    if (!files::isScenarioName(path)) return kernel().text != draft_.kept.spec.source.text;
    LabForm kept = draft_.kept;
    kept.spec.referee = form().spec.referee;
    return form() != kept;
}

Result<> Lab::chooseCase(const std::string& name) {
    LabForm chosen = form();
    chosen.spec.caseName = name;
    return reopenWithFiles(chosen.spec).map([&](const analysis::Reopened& found) {
        chosen.spec = found.spec;
        restore({chosen, chosen, draft_.path, found.outline});
    });
}

void Lab::keepOnlyKernel() {
    const LabForm bare = formOf({.source = kernel(), .referee = form().spec.referee});
    restore({.form = bare, .kept = bare, .path = draft_.path});
}

Result<RunSpec> Lab::specToSave() const {
    const analysis::DeclaredKernel guess = declared();
    if (!form().isFixed() && !guess.certain && (!compiled_ || compiled_->first != guess.signature))
        return failure("Only a compiler can tell this kernel's arguments. Run it once, and then save it.");
    if (const Strings names = missing(); !names.empty())
        return failure(formatText("A scenario needs a value for {}.", listed(names)));
    return gathered().map([](const files::OpenedRun& opened) { return opened.spec; });
}

Result<Strings> Lab::lostBySaving() const {
    const auto spec = specToSave();
    if (!spec) return failure(spec.error());
    const auto variant = files::openData(*spec).and_then(
        [&](Dictionary<Blob> blobs) { return analysis::Plan(*spec, signature(), std::move(blobs)).first(); });
    if (!variant) return failure(variant.error());

    Strings lost = draft_.outline.extras;
    Strings macros;
    for (const auto& [name, value] : variant->macros) macros.push_back(formatText("{}={}", name, value));
    if (spec->tunes())
        lost.push_back("the tuning" +
                       (macros.empty() ? "" : formatText(" (it will have {})", listed(macros))));
    if (spec->tolerance && spec->expectations.empty())
        lost.emplace_back("the tolerance (only an expectation can keep it)");
    if (const std::string options = Sharing(workspace_).value(spec->source).options;
        !form().isFixed() && options != spec->source.options)
        lost.push_back(formatText("the names in the build options (they will be {})", options));
    return lost;
}

Result<> Lab::save(const std::string& path) {
    return specToSave()
        .and_then([&](RunSpec spec) {
            spec.source = Sharing(workspace_).value(spec.source);
            return files::saveScenario(spec, signature(), path);
        })
        .map([&] {
            draft_.kept = form();
            if (os::realPath(path) == os::realPath(draft_.path) && !form().isFixed())
                draft_.outline = {.rewritable = true};
            emit edited();
        });
}

Strings Lab::inputs() const {
    Strings paths = files::includedFiles(draft_.path, kernel());
    // Saving over a scenario that was saved from here is the usual way to change it.
    if (!draft_.outline.rewritable) paths.push_back(draft_.path);
    for (const auto& entry : form().spec.files) paths.push_back(entry.second.path);
    for (const auto& [name, argument] : analysis::filesNamedBy(form().spec)) {
        for (const std::string& file : {name, formatText("{}/{}", os::parentFolder(draft_.path), name)}) {
            if (os::exists(file)) paths.push_back(file);
        }
    }
    return paths;
}

}  // namespace clscope::ui
