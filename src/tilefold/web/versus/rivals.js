// The computer as a rival: which player it uses, and how many moves it makes a second.

export const RIVALS = {
  easy: { player: "random", rate: 1 },
  medium: { player: "quick", rate: 1.5 },
  hard: { player: "strong", rate: 3 },
  expert: { player: "strong", rate: 5.5 },
};
