// When an item comes back. Its level is the number of times running that it was right when due.
/* exported schedule */
const schedule = (() => {
  const RETRY = 10 * 60_000; // milliseconds, after a wrong answer
  const DAYS = [1, 3, 7, 21, 60]; // after each right answer in turn
  const MASTERED = 3;

  // The start of a later day, so that what is due tomorrow is there all tomorrow.
  function daysAfter(now, days) {
    const date = new Date(now);
    return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
  }

  // Practice before its time proves little, so a right answer then changes nothing.
  function after(entry, right, now) {
    if (!right) return { level: 0, due: now + RETRY };
    if (entry?.level && entry.due > now) return { level: entry.level, due: entry.due };
    const level = (entry?.level ?? 0) + 1;
    return { level, due: daysAfter(now, DAYS[Math.min(level, DAYS.length) - 1]) };
  }

  function when(due, now) {
    if (due <= now) return "due now";
    if (due - now <= RETRY) return "back in a few minutes";
    const days = Math.round((due - daysAfter(now, 0)) / 86_400_000);
    return days > 1 ? `back in ${days} days` : "back tomorrow";
  }

  function standing(entry) {
    if (!entry) return "new";
    return entry.level >= MASTERED ? "mastered" : entry.level ? "learning" : "missed";
  }

  // What is due comes first, the weakest before the rest, and then what is new. Lower is sooner.
  function urgency(entry, now) {
    if (!entry) return 100;
    return entry.due <= now ? Math.min(entry.level, 99) : 101 + entry.level;
  }

  return { after, when, standing, urgency, isReady: (entry, now) => !entry || entry.due <= now };
})();
