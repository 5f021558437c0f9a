// Swaps the still of each 3D demo for a picture that turns. The painter's code goes before this.
for (const space of document.querySelectorAll("[data-frame]")) {
  space.hidden = false;
  mount(space)(JSON.parse(space.dataset.frame));
}
