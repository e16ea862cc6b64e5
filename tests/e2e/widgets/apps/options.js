export const FRUITS = [
  "Apple",
  "Pineapple",
  "Pear",
  ...Array.from({ length: 40 }, (_, n) => `Berry ${n}`),
  "Quince",
];
export const CITIES = ["Lima", "Limassol", ...Array.from({ length: 200 }, (_, n) => `Town ${n}`), "Zagreb"];
