// Each tool makes a project's environment in its own place, and `verify` must find it with the tool gone from PATH.
// ENVIRONMENTS=REGEX picks some.
import { delimiter, join } from "node:path";
import { made, sh } from "../bench/real/shell.js";
import type { Verdict } from "../src/records/verdict.js";
import { TOOLS } from "../test/support/places.js";
import {
  commitAll,
  createRepo,
  credence,
  type Files,
  tempFolder,
  writeFiles,
} from "../test/support/project.js";

interface Sample {
  files: Files;
  /** Makes the environment. It has a package that the machine's own interpreter lacks. */
  install: string;
  source: [path: string, text: (sum: string) => string];
}

const PROJECT = '[project]\nname = "My_Shop"\nversion = "1"\nrequires-python = ">=3.9"\n';
const NEEDS = '["pytest", "roman"]';

function python(files: Files, install: string): Sample {
  const test =
    "import roman\nfrom calc import add\n\ndef test_add():\n    assert roman.toRoman(add(2, 3)) == 'V'\n";
  return {
    files: { ...files, "test_calc.py": test, ".gitignore": ".venv\n" },
    install,
    source: ["calc.py", (sum) => `def add(a, b):\n    return ${sum}\n`],
  };
}

const SAMPLES: Record<string, Sample> = {
  uv: python({ "pyproject.toml": `${PROJECT}dependencies = ${NEEDS}\n` }, "uv sync -q"),
  Poetry: python(
    { "pyproject.toml": `${PROJECT}dependencies = ${NEEDS}\n`.replace("3.9", "3.11") },
    "poetry install -q --no-root",
  ),
  Hatch: python(
    {
      "pyproject.toml": `${PROJECT}[tool.hatch.envs.default]\ninstaller = "uv"\nskip-install = true\ndependencies = ${NEEDS}\n`,
    },
    "hatch -q env create",
  ),
  Pipenv: python({}, "pipenv --quiet install pytest roman"),
  conda: python(
    { "environment.yml": "name: shop\nchannels: [conda-forge]\ndependencies: [python=3.11, pytest, pip]\n" },
    'export MAMBA_ROOT_PREFIX="$HOME/mamba"; micromamba create -q -y -f environment.yml; micromamba run -n shop pip install -q roman',
  ),
  "Yarn Plug'n'Play": {
    files: {
      "package.json": '{"name": "shop", "devDependencies": {"mocha": "10.8.2"}}',
      "test/calc.js": 'it("adds", () => require("node:assert").equal(require("../calc.js")(2, 3), 5));\n',
      ".gitignore": ".pnp.*\n.yarn\n",
    },
    install: "YARN_NPM_REGISTRY_SERVER=$(npm config get registry) yarn install",
    source: ["calc.js", (sum) => `module.exports = (a, b) => ${sum};\n`],
  },
};

export default async function soak(): Promise<string> {
  const tools = made(join(TOOLS, "environments"), (cwd) => {
    sh(cwd, "python3 -m venv . && bin/pip install -q uv && bin/uv pip install -q -p . poetry hatch pipenv");
    sh(cwd, "npm install --silent --prefix . @yarnpkg/cli-dist@4");
  });
  const wanted = Object.entries(SAMPLES).filter(([name]) =>
    new RegExp(process.env.ENVIRONMENTS ?? "").test(name),
  );
  for (const [name, { files, install, source }] of wanted) {
    const [path, text] = source;
    const cwd = createRepo({ ...files, [path]: text("a + b") });
    const PATH = [join(tools, "node_modules/.bin"), process.env.PATH].join(delimiter);
    const env = { HOME: tempFolder("user"), PATH };
    sh(cwd, `export HOME='${env.HOME}' PATH='${PATH}:${tools}/bin' UV_PYTHON_DOWNLOADS=never; ${install}`);
    commitAll(cwd);
    for (const [sum, action] of Object.entries({ "b + a": "accept", "a * b": "retry" })) {
      writeFiles(cwd, { [path]: text(sum) });
      const verdict: Verdict = (await credence(["verify", "--json"], { cwd, env })).json();
      if (verdict.action !== action)
        throw new Error(`${name}: ${verdict.action} for ${sum}. ${verdict.reason}`);
    }
  }
  return `a right change is accepted and a wrong one sent back under ${wanted.map(([name]) => name).join(", ")}`;
}
