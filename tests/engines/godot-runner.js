// Running Godot, and exporting a game with it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { root } from '../clients/harness.js';
import { onScreen } from './cases.js';

export const COMPATIBILITY = ['--rendering-method', 'gl_compatibility', '--audio-driver', 'Dummy'];
export const FORWARD_PLUS = ['--rendering-method', 'forward_plus', '--rendering-driver', 'vulkan', '--audio-driver', 'Dummy'];
/** The demo's settings, which treat warnings as errors. */
export const PROJECT_SETTINGS = fs.readFileSync(path.join(root, 'integrations/godot/project.godot'), 'utf8').replace(/^(run\/main_scene|anti_aliasing).*/gm, '');

export const findGodot = () => execFileSync(path.join(root, 'scripts/find-tool'), ['godot'], { encoding: 'utf8' }).trim();

/** A broken shader or script only prints a message, so check the output. */
export function assertClean(said) {
  assert.equal([...new Set(said.match(/^.*ERROR: (?!isoglyph: ).*\n.*/gm))].join('\n'), '');
  return said;
}

/**
 * Exports a project for Linux, and returns the command that runs the game. Debian has no export templates, so Godot's own
 * program serves as one.
 */
export function exportGame(godot, project, folder) {
  // scripts/find-tool may give a script, which starts the program through a loader.
  const start = Buffer.alloc(4096);
  fs.readSync(fs.openSync(godot), start);
  const [, loader, libraries, unpacked] = /^exec (\S+) --library-path (\S+) (\S+)/m.exec(start.toString()) ?? [];
  fs.writeFileSync(path.join(project, 'export_presets.cfg'), `[preset.0]\nname="game"\nplatform="Linux"\nrunnable=true\nexport_filter="all_resources"
include_filter=""\nexclude_filter=""\n[preset.0.options]\nbinary_format/embed_pck=false\ncustom_template/release="${unpacked ?? godot}"\n`);
  fs.mkdirSync(folder);
  const game = path.join(folder, 'game.x86_64');
  assertClean(onScreen([godot, ...COMPATIBILITY, '--path', project, '--headless', '--export-release', 'game', game]));
  if (!loader) return [game];
  // A game looks for its pack and its libraries beside the program that the system started.
  fs.copyFileSync(loader, path.join(folder, 'game'));
  return [path.join(folder, 'game'), '--library-path', libraries, game];
}
