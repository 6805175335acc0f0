// The item models, under Qt's own tester.

#include <QAbstractItemModelTester>
#include <QTest>
#include <random>

#include "ui/models/source_model.h"
#include "ui/models/table_model.h"

using namespace clscope;
using namespace clscope::ui;

namespace {

/// Each word is a row: its group, its name and its one cell, a letter each.
present::Table tableOf(std::string_view words) {
    present::Table table{.corner = "Check", .columns = {{"Device"}}};
    for (const std::string& word : split(words, " "))
        table.rows.push_back(
            {.group = {word[0]}, .key = {word[1]}, .label = {word[1]}, .cells = {{{word[2]}}}});
    return table;
}

QStringList textOf(const TableModel& model) {
    QStringList text;
    for (int line = 0; line < model.rowCount({}); ++line)
        text << model.index(line, 0).data().toString() + model.index(line, 1).data().toString();
    return text;
}

/// What a model tells its views.
class News : public QObject {
public:
    explicit News(QAbstractItemModel& model) : tester_(&model) {
        const auto note = [this](const char* what, int first, int last) {
            heard_ << QString("%1 %2-%3").arg(what).arg(first).arg(last);
        };
        connect(&model, &QAbstractItemModel::modelReset, this, [this] { heard_ << "reset"; });
        connect(&model, &QAbstractItemModel::rowsInserted, this,
                [note](const QModelIndex&, int first, int last) { note("inserted", first, last); });
        connect(&model, &QAbstractItemModel::rowsRemoved, this,
                [note](const QModelIndex&, int first, int last) { note("removed", first, last); });
        connect(&model, &QAbstractItemModel::dataChanged, this,
                [note](const QModelIndex& first, const QModelIndex& last) {
                    note("changed", first.row(), last.row());
                });
    }

    QString take() { return std::exchange(heard_, {}).join(", "); }

private:
    QAbstractItemModelTester tester_;
    QStringList heard_;
};

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void aTableTouchesOnlyTheRowsThatDiffer() {
        TableModel model;
        News news(model);
        const auto after = [&](std::string_view words) {
            model.setTable(tableOf(words));
            return news.take();
        };
        QCOMPARE(after("Aa- Ab- Bc-"), "reset");
        QCOMPARE(textOf(model), (QStringList{"A", "a-", "b-", "B", "c-"}));
        QCOMPARE(after("Aa- Ab- Bc-"), "");
        QCOMPARE(after("Aa+ Ab- Bc+"), "changed 1-1, changed 4-4");
        QCOMPARE(after("Aa+ Ax- Ab- Bc+"), "inserted 2-2");
        QCOMPARE(after("Bc+"), "removed 0-3");
    }

    void anyChangeEndsAsAFreshTableWould() {
        TableModel model;
        const News news(model);
        std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same tables every time.
        for (int round = 0; round < 300; ++round) {
            std::string words;
            for (auto rows = random() % 7; rows > 0; --rows)
                words += {"AB"[random() % 2], "abcd"[random() % 4], "+-"[random() % 2], ' '};
            TableModel fresh;
            for (TableModel* each : {&model, &fresh}) each->setTable(tableOf(words));
            QCOMPARE(textOf(model), textOf(fresh));
        }
    }

    void sourcesComeAndGoRowByRow() {
        Sources all;
        for (const char* name : {"a", "b", "c"})
            all.push_back(std::make_shared<Source>(Source{.name = name}));
        SourceModel model;
        News news(model);
        model.setSources({all[0], all[1]});
        QCOMPARE(news.take(), "inserted 0-1");
        model.setSources({all[0], all[2]});
        QCOMPARE(news.take(), "removed 1-1, inserted 1-1");
        QCOMPARE(model.index(1).data().toString(), "c");
    }
};

}  // namespace

QTEST_MAIN(ModelsTest)
#include "models_test.moc"
