// Each player who has had this browser has storage under a name of their own. A tab keeps the name
// that it began with, so a stale one cannot put one player's game among another's.

export const NAME_KEY = "tilefold-storage";

export function nameInUse() {
  try {
    return localStorage.getItem(NAME_KEY) ?? "tilefold";
  } catch {
    return "tilefold";
  }
}

export const STORAGE_NAME = nameInUse();
