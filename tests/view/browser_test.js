// The viewer from end to end, judged by its pixels and its words. The tests share one browser.

import './viewing.js';
import './editing.js';
import './keeping.js';
import './grids.js';
import './controls.js';
import './sharing.js';
