const { Spec } = require('mocha').reporters;

/** Mocha's spec reporter, closing with the line that .ci/run adds up. */
module.exports = class extends Spec {
  constructor(runner, options) {
    super(runner, options);
    runner.once('end', () => console.log(`${this.stats.passes} passed, ${this.stats.failures} failed`));
  }
};
