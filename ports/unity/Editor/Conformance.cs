using System;
using System.Globalization;

namespace Guardtune
{
    /// <summary>Replays a trace through a brain, to show that it decides as guardtune's own did.</summary>
    public static class Conformance
    {
        private const double Margin = 1e-4;

        /// <summary>Returns whether the brain agreed throughout. The report says how closely, or where not.</summary>
        public static bool Replay(Blueprint guard, string trace, out string report)
        {
            var brain = new Brain(guard);
            var ticks = 0;
            var gap = 0.0;
            foreach (var line in trace.Split(new[] { '\r', '\n' }, StringSplitOptions.RemoveEmptyEntries))
            {
                if (line[0] == '#')
                {
                    continue;
                }
                var words = line.Split(' ');
                var percept = ReadPercept(words);
                var sameState = brain.Think(percept, Number(words[0])) == (words[15] == "1") && brain.State == words[14];
                var alarm = percept.sees ? brain.Alarm(percept) : 0;
                gap = Math.Max(gap, Math.Abs(brain.Awareness - Number(words[16])));
                gap = Math.Max(gap, Math.Abs(alarm - Number(words[17])));
                ticks++;
                if (!(sameState && gap <= Margin))
                {
                    report = $"{guard.name}: tick {ticks} gave {brain.State} {brain.Awareness} {alarm} for: {line}";
                    return false;
                }
            }
            var within = gap.ToString("F9", CultureInfo.InvariantCulture);
            report = ticks > 0 ? $"{guard.name}: {ticks} ticks agree, within {within}" : $"{guard.name} has no trace";
            return ticks > 0;
        }

        private static Percept ReadPercept(string[] words) => new Percept
        {
            sees = words[1] == "1",
            distance = Number(words[2]),
            bearing = Number(words[3]),
            light = Number(words[4]),
            speed = Number(words[5]),
            heard = words[6] == "1",
            called = words[7] == "1",
            foundBody = words[8] == "1",
            targetDead = words[9] == "1",
            bumped = words[10] == "1",
            inRange = words[11] == "1",
            movement = (MoveStatus)(int)Number(words[12]),
            wait = Number(words[13]) < 0 ? (double?)null : Number(words[13]),
        };

        private static double Number(string word) => double.Parse(word, CultureInfo.InvariantCulture);
    }
}
