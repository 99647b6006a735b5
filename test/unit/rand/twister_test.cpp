#include "runtime/rand/twister.h"

#include <gtest/gtest.h>
#include <random>

namespace culantro::random {
namespace {

std::vector<unsigned> someWords() {
  std::vector<unsigned> words;
  for (unsigned at = 0; at < Twister::kMostWords; at++) words.push_back(at * 2654435761U);
  return words;
}

TEST(Twister, Mt19937IsTheStandardOne) {
  std::vector<unsigned> words = someWords();
  std::seed_seq seeds{1, 2, 3};
  seeds.generate(words.begin() + 1, words.end());
  std::mt19937 standard(seeds);
  Twister twister{words.data(), 1, false};
  for (int step = 0; step < 2000; step++) ASSERT_EQ(curand(&twister), standard());
}

// The number is what the authors' own implementation gives from this state.
TEST(Twister, Mtgp32IsItsAuthors) {
  std::vector<unsigned> words = someWords();
  Twister twister{words.data(), 1, true};
  for (int step = 1; step < 10000; step++) curand(&twister);
  EXPECT_EQ(curand(&twister), 3482262326U);
}

} // namespace
} // namespace culantro::random
