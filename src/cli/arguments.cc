#include "cli/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "cli/option_text.h"
#include "core/text.h"
#include "shoal/error.h"

namespace shoal::cli {
namespace {

template <NamedEnum Enum>
CLI::Option* add_choice(CLI::App& app, const std::string& flag, Auto<Enum>& value,
                        const std::string& help) {
  const std::string choices = fmt::format("{}", fmt::join(names(Enum{}), ", "));
  const auto set = [=, &value](const std::string& text) {
    value = from_name<Enum>(text);
    if (!value && text != "auto")
      throw OptionError(fmt::format("{} is {}, but must be one of {}", flag, quote(text), choices));
  };
  return app.add_option_function<std::string>(flag, set, help + " One of " + choices + ".")
      ->type_name("NAME");
}

CLI::Option* add_character(CLI::App& app, const std::string& flag, Auto<char>& value,
                           const std::string& help) {
  const auto set = [=, &value](const std::string& text) {
    const std::map<std::string, char> named{
        {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}, {"comma", ','}, {"point", '.'}};
    if (text.size() != 1 && !named.contains(text))
      throw OptionError(fmt::format("{} is {}, but must be one character", flag, quote(text)));
    value = text.size() == 1 ? text.front() : named.at(text);
  };
  return app.add_option_function<std::string>(flag, set, help)->type_name("CHAR");
}

CLI::Option* add_columns(CLI::App& app, const std::string& flag, std::vector<std::string>& columns,
                         const std::string& help) {
  // Not CLI11's own list, which would split "[kg]" apart.
  return app.add_option(flag, help)
      ->type_name("COLUMNS")
      ->expected(1)
      ->take_all()
      ->each([&](const std::string& text) { columns.push_back(text); });
}

void add_option(CLI::App& app, const OptionSpec& spec, Arguments& arguments) {
  const std::string flag = flag_for(spec.name);
  const std::string help = fmt::format("{} Default: {}.", spec.help, option_text(spec.get({})));
  const auto set = [&spec, &arguments, flag](const Json& value) {
    try {
      spec.set(arguments.options, value);
    } catch (const OptionError& error) {
      throw OptionError(fmt::format(
          "{}: {}", spec.short_flag.empty() ? flag : std::string(spec.short_flag), error.what()));
    }
    if (value != "auto") arguments.given[std::string(spec.name)] = flag;
  };
  if (spec.type == OptionSpec::Type::boolean) {
    app.add_flag_function(
           fmt::format("{},!--no-{}", flag, flag.substr(2)),
           [=](std::int64_t votes) { set(votes > 0); }, help)
        ->group(std::string(spec.group));
    return;
  }
  const auto set_text = [&spec, &arguments, set](const std::string& text) {
    Json value = parse_option_text(spec, text);
    if (const Json earlier = spec.get(arguments.options);
        spec.type == OptionSpec::Type::words && earlier.is_array()) {
      value.insert(value.begin(), earlier.begin(), earlier.end());
    }
    set(value);
  };
  static constexpr std::array kTypeNames{
      "", "N", "X", "NAME", "N,N...", "A,B...", "balanced|A=X,...", "X[,X]"};
  app.add_option(spec.short_flag.empty() ? flag : fmt::format("{},{}", spec.short_flag, flag),
                 spec.choices.empty()
                     ? help
                     : fmt::format("{} One of {}.", help, fmt::join(spec.choices, ", ")))
      ->type_name(kTypeNames.at(static_cast<std::size_t>(spec.type)))
      ->expected(1)
      ->take_all()
      ->each(set_text)
      ->group(std::string(spec.group));
}

void add_reading(CLI::App& app, Arguments& arguments) {
  ReadOptions& reading = arguments.reading;
  app.add_option("DATA", arguments.data,
                 "A CSV, TSV, LIBSVM, FANN or .ts file, gzipped or not, or - for standard input.")
      ->required()
      ->type_name("");
  for (CLI::Option* flag :
       {add_choice(app, "--format", reading.format, "The file's format."),
        add_character(app, "--separator", reading.separator,
                      "What separates fields: a character, tab or space."),
        add_character(app, "--decimal", reading.decimal, "The decimal mark: a point or a comma."),
        app.add_flag_function(
            "--header,!--no-header", [&](std::int64_t votes) { reading.header = votes > 0; },
            "Whether the first row names the columns."),
        app.add_option_function<std::uint32_t>(
               "--skip-lines", [&](std::uint32_t lines) { reading.skip_lines = lines; },
               "The lines above the table.")
            ->type_name("N"),
        app.add_option("--encoding", reading.encoding, "The text's encoding, if it is not UTF-8.")
            ->type_name("NAME")}) {
    flag->group("Reading (worked out from the file unless given)");
  }
}

void add_curves(CLI::App& app, Arguments& arguments, bool training) {
  CurveLayout& layout = arguments.curves;
  std::vector flags{
      add_choice(app, "--curves", layout.form,
                 "Read a CSV file as curves: wide has a row for each case, long one for each step, "
                 "and ucr is wide with the label first."),
      app.add_option("--case", layout.case_column, "In the long form, what tells the cases apart.")
          ->type_name("COLUMN"),
      add_columns(app, "--channels", layout.channels,
                  "In the long form, the curves. By default, all numbers that vary within a case."),
      app.add_option("--stride", layout.stride,
                     "The rows from one window to the next. Default: half a window.")
          ->check(CLI::Range(1, 2'000'000'000))
          ->type_name("N")};
  if (training) {
    flags.push_back(app.add_option("--window", layout.window,
                                   "Cut the long form into windows of this many rows. Each has the "
                                   "target of its last row.")
                        ->check(CLI::Range(2, 2'000'000'000))
                        ->type_name("N"));
    flags.push_back(
        add_columns(app, "--covariates", layout.scalars,
                    "Columns with one value for each case, which could be taken for curves."));
  } else {
    flags.push_back(app.add_option("--time", arguments.roles.time, "In the long form, the times.")
                        ->type_name("COLUMN"));
  }
  for (CLI::Option* flag : flags) flag->group("Files of curves");
}

void add_labels(CLI::App& app, Arguments& arguments) {
  add_columns(app, "-t,--target", arguments.roles.targets,
              "What to predict. A column is a name or a number from 1; commas separate several.");
  app.add_option("--weight", arguments.roles.weight, "How much each row counts.")
      ->type_name("COLUMN");
  app.add_flag("--json", arguments.json, "Print the result as one JSON object.");
}

void add_training(CLI::App& app, Arguments& arguments) {
  add_reading(app, arguments);
  add_labels(app, arguments);
  add_columns(app, "--drop", arguments.roles.drop, "Columns that are not inputs.");
  app.add_option("--group", arguments.roles.group,
                 "Keep the rows of a group on one side of each split.")
      ->type_name("COLUMN");
  app.add_option("--time", arguments.roles.time,
                 "Validate on the latest rows. For curves in the long form, their times.")
      ->type_name("COLUMN");
  add_choice(app, "--task", arguments.task,
             "What the target is. By default, words and a few whole numbers are classes.");
  app.add_flag("--literal-labels", arguments.literal_labels,
               "Take every word in the target as a class, even NA.");
  add_curves(app, arguments, true);
  for (const OptionSpec& spec : option_table()) add_option(app, spec, arguments);
}

/// Breaks the descriptions of flags into lines.
class WrappingFormatter : public CLI::Formatter {
 public:
  std::string make_option_desc(const CLI::Option* option) const override {
    constexpr std::size_t kWidth = 68;
    std::string text = option->get_description();
    for (std::size_t start = 0; start + kWidth < text.size(); ++start) {
      start = text.rfind(' ', start + kWidth);
      text.at(start) = '\n';
    }
    return text;
  }
};

void add_commands(CLI::App& app, Arguments& arguments) {
  const auto add = [&](const char* name, const char* help,
                       void (*command)(const Arguments&)) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&arguments, command] {
      arguments.command = command;
    });
  };
  const auto add_model = [&](CLI::App& command) {
    command.add_option("MODEL", arguments.model, "A model file.")->required()->type_name("");
  };
  const auto add_output = [&](CLI::App& command, const char* help) {
    return command.add_option("-o,--output", arguments.output, help)->type_name("FILE");
  };

  CLI::App& training = add("train", "Train a model on a table or on curves.", train);
  add_output(training, "The model file to write.")->required();
  training
      .add_option("--valid", arguments.validation,
                  "Validate on this file instead of held-out rows.")
      ->type_name("FILE");
  add_training(training, arguments);

  CLI::App& predicting = add("predict", "Write a model's predictions as CSV.", predict);
  add_model(predicting);
  add_reading(predicting, arguments);
  add_output(predicting, "Write here instead of standard output.");
  predicting.add_flag("--proba", arguments.probabilities, "Add the probability of each class.");
  add_columns(predicting, "--keep", arguments.keep,
              "Columns to copy to the output, such as identifiers.");

  CLI::App& scoring = add("eval", "Score a model on labelled rows.", eval);
  add_model(scoring);
  add_reading(scoring, arguments);
  add_labels(scoring, arguments);
  for (CLI::App* command : {&predicting, &scoring}) {
    add_curves(*command, arguments, false);
    for (const char* name : {"n_jobs", "verbose"})
      add_option(*command, find_option(name), arguments);
  }

  CLI::App& crossing = add("cv", "Estimate how well training does, by cross-validation.", cv);
  crossing.add_option("--folds", arguments.folds, "The number of folds. Default: 5.")
      ->check(CLI::Range(2, 1000))
      ->type_name("N");
  add_training(crossing, arguments);

  CLI::App& inspecting = add("inspect", "Show what a model holds.", inspect);
  add_model(inspecting);
  CLI::Option* json =
      inspecting.add_flag("--json", arguments.json, "Print all of it as one JSON object.");
  CLI::Option* weights =
      inspecting
          .add_flag("--weight-functions", arguments.weight_functions,
                    "For curves, print the first layers' weights over time and frequency as CSV.")
          ->excludes(json);
  inspecting
      .add_flag("--sensitivity", arguments.sensitivity,
                "For curves, print each channel's sensitivity over time and frequency as CSV.")
      ->excludes(json, weights);

  CLI::App& generating = add("generate", "Write made-up data to try Shoal on.", generate);
  generating
      .add_option("EXAMPLE", arguments.example,
                  "pumps, the default, is a table of pumps and whether they fail. sines are the "
                  "curves of the process network paper, as a .ts file.")
      ->check(CLI::IsMember({"pumps", "sines"}))
      ->type_name("");
  CLI::App& growing =
      add("grow", "Repeat a table's rows, with a little noise on its numbers.", grow);
  add_reading(growing, arguments);
  add_columns(growing, "-t,--target", arguments.roles.targets, "Columns that get no noise.");
  growing
      .add_option("--noise", arguments.noise,
                  "The noise, as a share of each column's standard deviation. Default: 0.01.")
      ->check(CLI::Range(0.0, 10.0))
      ->type_name("X");
  for (CLI::App* command : {&generating, &growing}) {
    add_output(*command, "Write here instead of standard output.");
    command
        ->add_option(
            "--rows", arguments.rows,
            command == &growing ? "The number of rows." : "The number of rows. Default: 5000.")
        ->check(CLI::Range(1, 2'000'000'000))
        ->required(command == &growing)
        ->type_name("N");
    add_option(*command, find_option("random_state"), arguments);
  }
}

}  // namespace

std::variant<Arguments, int> parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  CLI::App app("Shoal trains small and medium neural networks, fast.", "shoal");
  app.formatter(std::make_shared<WrappingFormatter>());
  app.set_version_flag("--version", "shoal " SHOAL_VERSION);
  app.require_subcommand(0, 1);
  add_commands(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& success) {
    return app.exit(success);
  } catch (const CLI::ParseError& error) {
    // An unknown flag is the likelier cause of whatever else went wrong.
    const std::vector<std::string> unknown = app.remaining(true);
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
    throw OptionError(fmt::format(
        "{}; see `shoal {}--help`",
        unknown.empty() ? error.what() : "unexpected argument " + quote(unknown.front()), command));
  }
  if (arguments.command == nullptr) {
    fmt::print(stderr, "{}", app.help());
    return kWrongUsage;
  }
  arguments.reading.n_jobs = arguments.options.n_jobs;
  return arguments;
}

}  // namespace shoal::cli
