// Voilà always loads a MathJax, and cannot be told not to. The lessons have no formulas, so it
// gets this one, which does nothing and weighs nothing.
const nothing = () => {};
window.MathJax = {
  Hub: { Config: nothing, Configured: nothing, Queue: nothing, Register: { StartupHook: nothing } },
};
