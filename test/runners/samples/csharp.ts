import type { Sample } from "./sample.js";

// The SDK brings the test platform, its host and its loggers. xUnit, NUnit and MSTest come only from NuGet,
// which the tests do not reach, so the sample brings the smallest adapter that the platform accepts.
const ADAPTER = `using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

public class FactAttribute : Attribute {}
public static class Assert {
  public static void Equal(int wanted, int got) {
    if (wanted != got) throw new Exception($"Expected {wanted}, got {got}");
  }
}

[FileExtension(".dll"), DefaultExecutorUri(Id), ExtensionUri(Id)]
public class Adapter : ITestDiscoverer, ITestExecutor {
  const string Id = "executor://sample";
  public void DiscoverTests(IEnumerable<string> a, IDiscoveryContext b, IMessageLogger c, ITestCaseDiscoverySink d) {}
  public void RunTests(IEnumerable<TestCase> a, IRunContext b, IFrameworkHandle c) {}
  public void Cancel() {}
  public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle) {
    var methods = GetType().Assembly.GetTypes().SelectMany(type => type.GetMethods());
    foreach (var method in methods.Where(each => each.IsDefined(typeof(FactAttribute), false))) {
      var test = new TestCase($"{method.DeclaringType}.{method.Name}", new Uri(Id), sources.First());
      var result = new TestResult(test) { Outcome = TestOutcome.Passed };
      try {
        method.Invoke(null, null);
      } catch (Exception error) {
        result.Outcome = TestOutcome.Failed;
        result.ErrorMessage = error.InnerException.Message;
        result.ErrorStackTrace = error.InnerException.StackTrace;
      }
      handle.RecordResult(result);
    }
  }
}
`;

export const CSHARP_SAMPLES: Record<string, Sample> = {
  "dotnet test": {
    runner: "dotnet",
    call: "dotnet test Calc.csproj",
    needs: ["dotnet"],
    source: (add, half) => ({
      "Calc.cs": `class Calc {\n  public static int Add(int a, int b) { return ${add}; }\n  public static int Half(int a) { return ${half}; }\n}\n`,
    }),
    test: "CalcTests.cs",
    files: {
      ".gitignore": "bin\nobj\n",
      "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>\n",
      "Calc.csproj": `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <AssemblyName>Calc.TestAdapter</AssemblyName>
    <ImplicitUsings>enable</ImplicitUsings>
    <IsTestProject>true</IsTestProject>
    <EnableNETAnalyzers>false</EnableNETAnalyzers>
    <GenerateDependencyFile>false</GenerateDependencyFile>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="$(MSBuildToolsPath)/Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" Private="false" />
  </ItemGroup>
</Project>
`,
      "Adapter.cs": ADAPTER,
      "CalcTests.cs": `namespace Shop;
public class CalcTests {
  [Fact] public static void Adds() { Assert.Equal(5, Calc.Add(2, 3)); }
  [Fact] public static void Halves() { Assert.Equal(4, Calc.Half(8)); }
}
`,
    },
  },
};
