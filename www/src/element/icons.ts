export const ICONS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  step: "M6.5 6.5v11l8-5.5zM18 6v12",
  back: "M17.5 6.5v11l-8-5.5zM6 6v12",
  reset: "M5 5v5h5M5.5 10a7 7 0 1 1-.3 3.5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z",
  zoomIn: "M6 12h12M12 6v12",
  zoomOut: "M6 12h12",
  draw: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  more: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  close: "M6 6l12 12M18 6L6 18",
} as const;
