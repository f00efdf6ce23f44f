#pragma once

#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {

using Names = std::set<std::string>;

class Init : public ::testing::Test, public Scratch {
 protected:
  void file(const std::string& name, const std::string& text) const { write("project/" + name, text); }

  nlohmann::json answer(const std::string& command, int status) const {
    const Outcome outcome = shell(command + " --json");
    EXPECT_EQ(outcome.status, status) << outcome.err << outcome.out;
    return nlohmann::json::parse(outcome.out);
  }

  nlohmann::json init(const std::string& arguments = {}) const {
    return answer("faultline init project " + arguments, 0);
  }

  /// Also checks that the project stays as it is.
  nlohmann::json hunt(int status) const {
    const std::string listing = "find project -name .faultline -prune -o -type f -exec cksum {} + | sort";
    const std::string before = shell(listing).out;
    nlohmann::json result = answer("faultline hunt project --jobs 2", status);
    EXPECT_EQ(shell(listing).out, before);
    return result;
  }

  /// Leaves out the builds with coverage, which other tests see to.
  void without_locating() const {
    const std::string text = read("project/faultline.toml");
    file("faultline.toml", text.substr(0, text.find("[source]")));
  }

  /// The features without the compiler, which depends on the machine.
  static Names options_in(const nlohmann::json& found) {
    Names names = found["features"].get<Names>();
    std::erase_if(names, [](const std::string& name) { return name.starts_with("CC="); });
    return names;
  }

  static Names column(const nlohmann::json& rows, const char* key) {
    Names names;
    for (const nlohmann::json& row : rows) names.insert(row.at(key).get<std::string>());
    return names;
  }

  void cmake(const std::string& body, const std::string& languages = "NONE") const {
    file("CMakeLists.txt",
         "cmake_minimum_required(VERSION 3.20)\nproject(p " + languages + ")\nenable_testing()\n" + body);
  }
};

}  // namespace faultline::testing
