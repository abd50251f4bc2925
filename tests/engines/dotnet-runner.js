// Building a .NET project outside the checkout, with the NuGet package.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { root } from '../clients/harness.js';
import { FONTS, packageNamed, packages, SCRIPTS } from './live-cases.js';

export function dotnet(cwd, ...words) {
  const { status, stdout, stderr } = spawnSync('dotnet', words, { cwd, encoding: 'utf8', env: { ...process.env, DOTNET_ROLL_FORWARD: 'Major' } });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** Copies a project of the checkout to `folder`, and runs `dotnet build` or `dotnet publish` there. */
export function buildWithPackage(project, folder, ...words) {
  fs.cpSync(path.join(root, project), folder, { recursive: true, filter: (file) => !/\/(bin|obj)$/.test(file) });
  fs.copyFileSync(path.join(root, 'integrations/monogame/Directory.Build.props'), path.join(folder, 'Directory.Build.props'));
  const [, version] = /MonoGame\.(.*)\.nupkg$/.exec(packageNamed('.nupkg'));
  // The package is restored to a folder of its own, so that none from an earlier run is taken.
  const cache = dotnet(folder, 'nuget', 'locals', 'global-packages', '--list').replace(/^[^/]*/, '').trim();
  dotnet(folder, ...words, '--disable-build-servers', `-p:IsoglyphVersion=${version}`, `-p:RestoreAdditionalProjectSources=${packages}`,
    `-p:RestorePackagesPath=${path.join(folder, 'obj/packages')}`, `-p:RestoreAdditionalProjectFallbackFolders=${cache}`);
}

/** Runs the program of tests/engines/dotnet by `run`, which returns what it prints, and checks all that it finds. */
export function checkBinding(context, shop, system, run) {
  const labels = SCRIPTS.slice(0, -1);
  shop.writeJson('labels.json', labels.map((label) => ({ font: FONTS, ...label })));
  fs.rmSync(shop.file('binding.rgba'), { force: true });
  assert.deepEqual(JSON.parse(run()), { system, listIsSound: true, hasShaders: true, text: '𐍈 gate [b]', link: { Target: 'gate', Begin: 3, End: 7 }, next: 2,
    removed: system === 'win-x64' ? null : 'NotFound', skipped: true, warned: true, hasMonoGame: false });
  const straight = fs.readFileSync(shop.file('binding.rgba'));
  const set = { text: [{ text: 'E', fill: 'red' }, 'very setter, and more'], reveal: 11, style: { size: 25, fill: 'yellow' }, position: [600, 440], rotation: -5, align: 'right' };
  shop.assertEachAsOnTheCpu(context, straight.map((byte, i) => (i % 4 === 3 ? byte : Math.round(byte * straight[i | 3] / 255))), { labels: [...labels, set] });
}
