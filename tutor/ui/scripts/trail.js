// Keeps the place in a review in the browser's history, so that a reload and Back return to it.
// A frame's trail has an item for each level that is open, and each level gets one entry.

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Trail {
  // The entries of widget `index`. `ask()` has it come to the one that the browser is at.
  constructor(index, ask, signal) {
    Object.assign(this, { index, ask, shown: [], hash: location.hash });
    addEventListener("popstate", () => {
      const [leaving, jumped] = [this.leaving, this.hash !== location.hash];
      [this.leaving, this.hash] = [false, location.hash];
      if (leaving) this.follow(this.shown);
      else if (jumped && this.shown.length) history.replaceState({ index, trail: this.shown }, "");
      else if (!this.isAt(this.shown)) ask();
    }, { signal });
  }

  get wanted() {
    return history.state?.index === this.index ? history.state.trail : [];
  }

  isAt(trail) {
    return same(trail, this.wanted);
  }

  follow(trail) {
    this.shown = trail;
    if (this.leaving || this.isAt(trail)) return;
    const depth = this.wanted.length;
    const entry = (levels) => ({ index: this.index, trail: trail.slice(0, levels) });
    this.leaving = trail.length < depth;
    if (this.leaving) return history.go(trail.length - depth);
    if (depth) history.replaceState(entry(depth), "");
    for (let levels = depth + 1; levels <= trail.length; levels++) history.pushState(entry(levels), "");
  }
}
