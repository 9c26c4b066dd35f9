// A WPF project's file. csproj/Driver.cs gives it to the builder's reader, and makes the checks.
#include <optional>

#include "grading/fuzz/outside/csharp.hpp"
#include "grading/fuzz/outside/outside.hpp"
#include "sim/core/text.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

std::optional<Child> driver;

void start_driver() {
  std::vector<std::string> sources{source_path("grading/fuzz/csproj/Driver.cs")};
  const std::string borrowed = source_file("grading/fuzz/csproj/borrowed.txt");
  for (const std::string_view name : sim::split_lines(borrowed)) {
    sources.push_back(source_path(std::string(name)));
  }
  for (const std::string name : {"Game.csproj", "App.xaml", "App.xaml.cs", "MainWindow.xaml",
                                 "Art/red (moving).gif", "Old/Copy.cs", "obj/Made.cs"}) {
    scratch_file("top/Game/" + name, "");
  }
  driver.emplace(dotnet_command({compile_csharp("driver", sources)}), scratch_path("top"));
}

}  // namespace

std::vector<std::string> seeds() {
  start_driver();
  return {source_file("grading/hosts/wpf/tests/sampler/Sampler/Sampler.csproj"),
          R"xml(<Project Sdk="Microsoft.NET.Sdk">
<PropertyGroup Condition="'$(Configuration)' == 'Debug'">
<OutputType>WinExe</OutputType>
<TargetFrameworks>net8.0-windows;net48</TargetFrameworks>
<UseWPF>true</UseWPF>
<AssemblyName>$(MSBuildProjectName)</AssemblyName>
<EnableDefaultPageItems>false</EnableDefaultPageItems>
</PropertyGroup>
<ItemGroup>
<Compile Remove="Old\**" />
<Page Include="*.xaml" Exclude="App.xaml" />
<None Update="Art/*.gif"><CopyToOutputDirectory>Always</CopyToOutputDirectory></None>
<Content Include="..\Words.txt;**/*.gif" Link="Data\Words.txt" />
<PackageReference Include="Some.Package" Version="1.0" />
</ItemGroup>
</Project>
)xml"};
}

void run(std::string_view input) {
  driver->write(scratch_file("top/Game/Game.csproj", input) + '\n');
  const std::string outcome = driver->read_line();
  check(!outcome.starts_with("fault"), outcome);
  note_outcome(outcome);
}

}  // namespace fuzz
