// Saves the manual's picture of the studio, for scripts/pictures.
//   node studio-picture.js FILE.png

import { launch } from './harness.js';
import { openPage, runStudio } from './studio-driver.js';

const studio = await runStudio(['--no-open']);
const browser = await launch();
try {
  const user = await openPage(browser, studio.address, { viewport: { width: 1440, height: 860 }, colorScheme: 'dark' });
  await user.page.getByText('The Northern Reach').click();
  await user.settle();
  await user.page.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
  await studio.kill();
}
