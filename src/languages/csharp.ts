import { captures, fieldOf, grammar, USUAL_ROLES, wrongScalar } from "./define.js";
import type { Language } from "./language.js";

function wrongValue(code: string, type: string): string | null {
  if (/^string\??$/i.test(type)) return `((${code}) + "~")`;
  return type === "void" || code === "null"
    ? null
    : (wrongScalar(code, type.replace("decimal", "int")) ?? "default");
}

export const csharp: Language = {
  name: "C#",
  family: ".NET",
  grammars: grammar("c-sharp", "cs"),
  paths: {
    test: /Tests?\.cs$|[._](?:\w*Tests?|Specs)\//,
    tooling: /(?:^|\/)(?:Program|Startup|AssemblyInfo|GlobalUsings)\.cs$|(?:^|\/)Migrations\//,
    generated:
      /(?:^|\/)(?:obj|bin)\/(?:Debug|Release)\/|(?:^|\/)obj\/[^/]*(?:nuget|assets)|\.(?:g|Designer)\.cs$/,
  },
  imports: {
    // A `using` names a namespace and no file. By custom a type is in the file of its name.
    read: (text) => captures(text, /\b([A-Z]\w*)/g),
    resolve: (name, _from, project) =>
      [name, `${name}Extensions`].flatMap((stem) => project.endingIn(`${stem}.cs`)),
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function:
        "method_declaration constructor_declaration local_function_statement lambda_expression accessor_declaration",
      class: "class_declaration struct_declaration interface_declaration record_declaration enum_declaration",
      import: "using_directive file_scoped_namespace_declaration",
      mark: "attribute_list",
      typing: "type_argument_list type_parameter_list base_list modifier",
      ternary: "conditional_expression",
      loop: `${USUAL_ROLES.loop} foreach_statement`,
      case: "switch_section switch_expression_arm",
      return: "return_statement arrow_expression_clause",
      throw: "throw_statement throw_expression",
      call: "invocation_expression object_creation_expression",
      member: "member_access_expression",
      effect: "assignment_expression postfix_unary_expression await_expression",
      list: "initializer_expression tuple_expression",
      string:
        "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression character_literal",
    },
    fields: {
      type: fieldOf("returns"),
      // `=> throw` returns nothing.
      body: (node) =>
        [node.childForFieldName("body")?.firstNamedChild].find((only) => only?.type === "throw_expression"),
      object: fieldOf("expression"),
      value: (node) =>
        node.type === "variable_declarator" && node.namedChildCount > 1 ? node.lastNamedChild : null,
    },
  },
  tests: {
    isTest: (_name, marks) =>
      /[[,.]\s*(?:\w*(?:Fact|Theory|TestMethod)|Test|TestCase(?:Source)?)(?:Attribute)?\s*[\](,]/.test(marks),
    opener: /^\s*\[(?:Fact|Test|TestMethod)\]$/,
    assertion: /^(?:\w*Assert\.\w+|.*\.Should\w*)\s*[(<]|^.*\.Verify\(/,
    failure: /throw new |Assert\.Fail\(/,
    skip: /\bSkip(?:When|Unless)?=|[[\s](?:Ignore|Explicit)\b|\bIgnore=|\bAssert\.(?:Ignore|Inconclusive|Pass|Skip\w*)\(|\b(?:Skip\.If\w*|Assume\.That)\(|\[Platform\b|\bEnvironment\.Exit\(0\)/,
    conditionalSkip: /^(?:Assert\.)?Skip(?:When|Unless|\.If)|^Assume|Platform/,
    mock: /\bnew Mock<|\b(?:Substitute\.For|Mock\.Of|A\.Fake)<|\.Returns(?:Async)?\(/,
    swallow: /\b(?:Record\.Exception|Assert\.Warn|Warn\.(?:If|Unless))\(|\basync void\b/,
    hook: /\[(?:\w*SetUp|\w*TearDown|\w+Initialize|\w+Cleanup)\b|\b(?:Dispose|InitializeAsync)\(/,
  },
  shortcuts: {
    suppression:
      /#pragma warning disable(?: +([A-Za-z]*\d+(?:, ?\w+)*))?|#nullable disable|\[(?:[\w.]+\.)?SuppressMessage\("[^"]*", ?"(\w+)|\[(ExcludeFromCodeCoverage)|\/\/ ?ReSharper disable (?:once )?(\w+)/,
    runnerDetection:
      /\b(?:GetAssemblies|FullName|FriendlyName|GetEntryAssembly|ProcessName|StackTrace|GetCommandLineArgs)\b.{0,120}(?:[xX][uU]nit|[nN][uU]nit|testhost|TestPlatform|"Test)|\bIsEnvironment\("Test/,
    equality: "Equals",
  },
  settings: {
    files: /\.(?:csproj|runsettings)$|(?:^|\/)(?:Directory\.Build\.(?:props|targets)|xunit\.runner\.json)$/,
    runners: /\b(?:runsettings|xunit|IsTestProject|VSTest\w+|Compile\.Remove)\b/,
    linters: /\b(?:NoWarn|\w*Warnings(?:Not)?AsErrors|Nullable|RunAnalyzers\w*)\b/,
    masking: /IsTestProject=false|--list-tests/,
    lenient: /\.NoWarn=.+|\.Nullable=disable|\.RunAnalyzers\w*=false/,
    strict: /\.TreatWarningsAsErrors=true|\.Nullable=enable|-warnaserror/,
  },
  mutation: {
    wrongValue,
    remove: (code) => `{ if (bool.Parse("false")) ${code} }`,
    // The compiler warns of code that it knows to be out of reach, and warnings may be errors.
    crash: () => 'if (bool.Parse("true")) throw new System.Exception(); ',
    trace: (path) => `System.IO.Directory.CreateDirectory(${path}); `,
    quiet:
      /^(?:(?:Console|Debug|Trace)\.|_?[lL]ogger\.Log|\w+Exception\.ThrowIfNull\(|GC\.SuppressFinalize|(?:public |private )?static (?:async )?\w+ Main\(|public override int GetHashCode\()/,
    crashed: /(?:NullReference|OutOfRange|DivideByZero|InvalidCast)Exception/,
  },
};
