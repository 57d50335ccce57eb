// Keeping a menu from holding on to the arrow keys.

/**
 * A menu keeps the focus when it closes, and would then step through its choices at each arrow key. This calls `leave`,
 * which must move the focus, once it is dismissed or a pointer is done with it. Whoever came by Tab keeps the arrows.
 * @param {HTMLSelectElement} menu
 * @param {() => void} leave
 */
export function giveBackKeys(menu, leave) {
  let isPointedAt = false;
  // Browsers report no closing, but most keep the keys of an open menu from the page.
  const isOpen = () => CSS.supports("selector(:open)") && menu.matches(":open");
  menu.addEventListener("pointerdown", () => (isPointedAt = true));
  menu.addEventListener("blur", () => (isPointedAt = false));
  menu.addEventListener("change", () => isPointedAt && leave());
  menu.addEventListener("keydown", ({ key }) => isPointedAt && key !== "Tab" && !isOpen() && leave());
  menu.addEventListener("keyup", ({ key }) => key === "Escape" && leave());
}
