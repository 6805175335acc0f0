#pragma once

#include "ui/blocks/document_view.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {

/// Two reports, each an open one or a past run, and how they differ.
class PairView : public QWidget {
    Q_OBJECT

public:
    explicit PairView(Workspace& workspace);

    /// Compares again, with the reports that are open now.
    void follow();
    /// Holds a past run against the current report.
    void choose(const HistoryEntry& before);

    [[nodiscard]] const present::Cell& headline() const { return headline_; }
    [[nodiscard]] const present::Document& document() const { return document_; }

signals:
    void compared();

private:
    /// An open report, or else the path of a past run.
    struct Candidate {
        std::string name;
        std::shared_ptr<Source> source;
        std::string path;

        [[nodiscard]] bool isSameAs(const Candidate& other) const {
            return source == other.source && path == other.path;
        }
        bool operator==(const Candidate&) const = default;
    };
    struct Picker {
        QComboBox* report = choiceBox();
        QComboBox* device = choiceBox();
        std::optional<Candidate> chosen;
        /// The last file read, so that a change on the other side does not read it again.
        std::string readFrom;
        Result<Report> read;
    };

    void listCandidates();
    void chooseByDefault();
    void pickDevice(std::size_t side);
    static Result<Report> reportOf(Picker& picker);
    void compare();
    void display(present::Cell headline, present::Document document);

    Workspace& workspace_;
    std::size_t sourceCount_ = 0;
    std::vector<HistoryEntry> entries_;
    std::vector<Candidate> candidates_;
    std::array<Picker, 2> pickers_;
    bool userChose_ = false;
    present::Cell headline_;
    present::Document document_;
    DocumentView* view_ = new DocumentView;
};

}  // namespace clscope::ui
