// Trains on one file, scores on another, and saves the model.

#include <shoal/shoal.h>

#include <exception>
#include <iostream>

int main(int count, char** words) try {
  if (count != 5) {
    std::cerr << "usage: train_table TRAINING TEST TARGET MODEL\n";
    return 2;
  }
  shoal::Options options;
  options.hidden_layer_sizes = {64, 64};
  const auto [model, summary] =
      shoal::fit(shoal::make_dataset(shoal::read_file(words[1]), {.targets = {words[3]}}), options);
  model.save(words[4]);

  const shoal::Dataset test = model.make_dataset(shoal::read_file(words[2], model.read_options()));
  std::cout << "epochs " << summary.epochs << '\n';
  for (const auto& [metric, value] : shoal::evaluate(model, test).metrics)
    std::cout << metric << ' ' << value << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
