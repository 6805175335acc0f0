#include <QApplication>
#include <QSettings>
#include <cstdio>

#include <CLI/CLI.hpp>

#include "app/usage/generate_option.h"
#include "core/base/foreign_text.h"
#include "core/os/files.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/theme.h"

namespace clscope::ui {
namespace {

constexpr int notDone = 2;

struct Arguments {
    Strings files;
    std::string page = "overview";
    std::string run;
    std::string theme;
    std::string screenshot;
    remote::Destination destination;
};

int refuse(const std::string& why) {
    (void)std::fputs(("clscope: " + printable(why) + "\n").c_str(), stderr);
    return notDone;
}

Theme themeFor(const std::string& name) {
    if (name.empty()) return static_cast<Theme>(std::clamp(QSettings().value("theme").toInt(), 0, 2));
    return name == "dark" ? Theme::Dark : Theme::Light;
}

/// Each time the window falls idle, takes the next step: the run that was asked for, then the screenshot.
void followArguments(MainWindow& window, const Arguments& arguments) {
    const auto next = [&window, arguments, ran = arguments.run.empty()](const std::string& error) mutable {
        if (!std::exchange(ran, true) && error.empty()) {
            window.run(Dictionary<Work>{
                {"checks", Work::Checks}, {"benchmarks", Work::Benchmarks}, {"all", Work::All}}
                           .at(arguments.run));
        }
        if (window.busy() || arguments.screenshot.empty()) return;
        const Result<> saved = error.empty() ? window.saveScreenshot(arguments.screenshot) : failure(error);
        QApplication::exit(saved ? 0 : refuse(saved.error()));
    };
    QObject::connect(&window, &MainWindow::idle, &window, next, Qt::QueuedConnection);
    if (!window.busy()) emit window.idle({});
}

int showWindow(const Arguments& arguments) {
    applyTheme(themeFor(arguments.theme));
    const supervisor::Settings settings{.worker = os::parentFolder(os::executablePath()) + "/clscope-cli",
                                        .environment = os::environment()};
    MainWindow window(settings);
    window.showPage(QString::fromStdString(arguments.page));
    window.show();
    const Result<> opened = window.open(arguments.files);
    if (!opened && !arguments.screenshot.empty()) return refuse(opened.error());
    if (!opened) showError(&window, opened.error());
    if (!arguments.destination.host.empty()) window.exploreOverSsh(arguments.destination);
    if (!window.busy() && window.showsMachine()) window.explore();
    followArguments(window, arguments);
    return QApplication::exec();
}

/// The relocatable package carries fonts for a system that has none. Its file includes the system's.
void offerCarriedFonts() {
    const std::string file = os::parentFolder(os::executablePath()) + "/../share/clscope/fonts.conf";
    if (os::exists(file) && !qEnvironmentVariableIsSet("FONTCONFIG_FILE"))
        qputenv("FONTCONFIG_FILE", file.c_str());
}

int start(int argc, char** argv) {
    Arguments arguments;
    CLI::App parser("Shows what OpenCL devices really do. With no FILE it explores this machine.", "clscope");
    parser.set_version_flag("--version", formatText("clscope {}", toolVersion()));
    CLI::Option* files = parser.add_option("FILE", arguments.files,
                                           "Reports, bundles or other tools' listings; - is standard input");
    parser.add_option("--page", arguments.page, "The page to open")
        ->check(CLI::IsMember(
            {"overview", "capabilities", "checks", "benchmarks", "installation", "lab", "compare"}));
    parser.add_option("--run", arguments.run, "What to run once the devices are found")
        ->check(CLI::IsMember({"checks", "benchmarks", "all"}))
        ->excludes(files);
    CLI::Option* ssh = parser.add_option("--ssh", arguments.destination.host,
                                         "Explore another machine, which has clscope-cli, through ssh");
    ssh->type_name("HOST");
    parser
        .add_option("--remote-cli", arguments.destination.program, "The path of clscope-cli on that machine")
        ->type_name("PATH")
        ->needs(ssh);
    parser.add_option("--theme", arguments.theme, "Instead of the system's")
        ->check(CLI::IsMember({"light", "dark"}));
    parser
        .add_option("--screenshot", arguments.screenshot, "Wait for the work to end, save the page and exit")
        ->type_name("FILE.png");
    usage::addGenerateOption(parser);
    try {
        const Strings words = os::programArguments(argc, argv);
        parser.parse(Strings(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : notDone;
    }
    if (const auto writable =
            arguments.screenshot.empty() ? Result<>() : os::checkWritable(arguments.screenshot);
        !writable)
        return refuse(writable.error());

    os::surviveFailedWrites();
    // Qt's X11 plugin would otherwise start a GL driver, which on the machines we are for may be the broken
    // thing.
    if (!qEnvironmentVariableIsSet("QT_XCB_GL_INTEGRATION")) qputenv("QT_XCB_GL_INTEGRATION", "none");
    offerCarriedFonts();
    int ownArguments = 1;
    const QApplication application(ownArguments, argv);
    QApplication::setOrganizationName("clscope");
    QApplication::setApplicationName("clscope");
    return showWindow(arguments);
}

}  // namespace
}  // namespace clscope::ui

int main(int argc, char** argv) {
    try {
        return clscope::ui::start(argc, argv);
    } catch (const std::exception& error) {
        return clscope::ui::refuse(error.what());
    }
}
