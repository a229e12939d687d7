// The entry of `OWNER/plansift/binary`, the action for runners without Docker. A release puts it
// beside release.json, which holds the release's address and the checksum of each archive.
const { execFileSync, spawnSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const TARGETS = {
  "linux x64": "x86_64-unknown-linux-gnu",
  "linux arm64": "aarch64-unknown-linux-gnu",
  "darwin x64": "x86_64-apple-darwin",
  "darwin arm64": "aarch64-apple-darwin",
};

/**
 * Downloads this machine's binary, and unpacks it only if its checksum is the released one.
 * @param {string} directory
 * @returns {string} the program's path
 */
function install(directory) {
  const release = require("./release.json");
  const machine = `${process.platform} ${process.arch}`;
  const name = `plansift-${TARGETS[machine]}.tar.gz`;
  if (!release.sha256[name]) {
    throw new Error(`this action runs on Linux and macOS, on x86-64 and Arm; the runner is ${machine}`);
  }
  const releases = process.env.PLANSIFT_RELEASES_URL || release.url;
  const archive = path.join(directory, name);
  // Unlike Node, curl follows the runner's proxy settings and trusts the system's CAs.
  const options = ["--fail", "--silent", "--show-error", "--location", "--retry", "3", "--max-time", "120"];
  const url = `${releases.replace(/\/$/, "")}/${release.tag}/${name}`;
  const curl = spawnSync("curl", [...options, "--output", archive, "--url", url], { stdio: "inherit" });
  if (curl.error) {
    throw new Error(`this action needs curl: ${curl.error.code}`);
  }
  if (curl.status !== 0) {
    throw new Error(`${release.tag}/${name} could not be downloaded; PLANSIFT_RELEASES_URL can name a mirror`);
  }
  const found = createHash("sha256").update(fs.readFileSync(archive)).digest("hex");
  if (found !== release.sha256[name]) {
    throw new Error(`${name} has the checksum ${found}, but was released with ${release.sha256[name]}`);
  }
  execFileSync("tar", ["-xzf", archive, "-C", directory, "plansift"], { stdio: "inherit" });
  return path.join(directory, "plansift");
}

const directory = fs.mkdtempSync(path.join(process.env.RUNNER_TEMP || os.tmpdir(), "plansift-"));
try {
  // No shell in between: it could drop inputs such as INPUT_BLOCK-ON.
  const run = spawnSync(install(directory), ["action"], { stdio: "inherit" });
  if (run.status === null) {
    throw run.error ?? new Error(`plansift was ended by ${run.signal}`);
  }
  process.exitCode = run.status;
} catch (error) {
  console.log(`::error::${error.message.replaceAll("%", "%25").replace(/[\r\n]+/g, " ")}`);
  if (process.env.GITHUB_OUTPUT) {
    fs.appendFileSync(process.env.GITHUB_OUTPUT, "blocked=true\n");
  }
  process.exitCode = 2;
} finally {
  fs.rmSync(directory, { recursive: true, force: true });
}
