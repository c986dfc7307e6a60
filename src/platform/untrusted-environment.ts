/** The system's own settings, and where each toolchain is installed. No name here holds a key, or the way to one. */
const ALLOWED = new RegExp(
  `^(${[
    "PATH|HOME|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LANGUAGE|LC_[A-Z]+",
    "(DY)?LD_LIBRARY_PATH|LIBRARY_PATH|CPATH|PKG_CONFIG_PATH|CC|CXX|SDKROOT|DEVELOPER_DIR",
    "XDG_(CACHE|CONFIG|DATA)_HOME|(ASDF|MISE)_(DATA_)?DIR|(PYENV|RBENV)_(ROOT|VERSION)|VOLTA_HOME|NVM_DIR",
    "VIRTUAL_ENV|CONDA_PREFIX|PYTHON(PATH|HOME|USERBASE)|DJANGO_SETTINGS_MODULE|UV_PROJECT_ENVIRONMENT",
    "NODE_PATH|COREPACK_HOME|GO(ROOT|PATH|CACHE|MODCACHE|TOOLCHAIN)|(CARGO|RUSTUP)_HOME|RUSTUP_TOOLCHAIN",
    "JAVA_HOME|GRADLE_USER_HOME|DOTNET_ROOT|NUGET_PACKAGES|GEM_(HOME|PATH)|BUNDLE_PATH|RUBYLIB",
  ].join("|")})$`,
);

/**
 * The environment for code that a stranger may have written, such as a task's example or a tester's proof.
 * It is an allow-list, since a key can go by any name. It is no sandbox: the code can still read the user's files.
 */
export function untrustedEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => ALLOWED.test(name)));
}
