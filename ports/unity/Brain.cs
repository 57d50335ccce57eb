using System;
using System.Collections.Generic;

namespace Guardtune
{
    /// <summary>What the body does in a state.</summary>
    public enum GuardAction { Patrol, Sweep, Investigate, Chase, Attack, Search, Stand, Wander, Watch, CallOut }

    /// <summary>What a state counts as.</summary>
    public enum GuardRole { Calm, Wary, Chasing }

    /// <summary>
    /// The mind of one guard: an awareness meter and a table of transitions, in plain C#.
    /// It reads its blueprint's table once, so make a new brain after changing the blueprint.
    /// </summary>
    public sealed class Brain
    {
        // Thresholds are met this close, so that eight ticks of 0.1 s count as 0.8 s.
        private const double Tolerance = 1e-6;
        // Two bodies touch within this many metres.
        private const double Touch = 0.6;

        private readonly Fuzzy fuzzy;
        private readonly Dictionary<string, Compiled> states = new Dictionary<string, Compiled>();
        private Compiled current;

        public Brain(Blueprint guard)
        {
            if (guard.format != Blueprint.KnownFormat)
            {
                throw new ArgumentException("cannot read a guard of format " + guard.format, nameof(guard));
            }
            Guard = guard;
            fuzzy = new Fuzzy(guard.fuzzy);
            foreach (var state in guard.brain.states)
            {
                var action = Parse<GuardAction>(state.action);
                states[state.name] = new Compiled { Name = state.name, Action = action, Role = Parse<GuardRole>(state.role) };
            }
            foreach (var transition in guard.brain.transitions)
            {
                var to = string.IsNullOrEmpty(transition.to) ? null : states[transition.to];
                states[transition.from].Rows.Add(new Row { Tests = Array.ConvertAll(transition.when, ParseTest), To = to });
            }
            Reset();
        }

        private enum Subject
        {
            Sees, Hears, Called, FoundBody, Senses, Bumped, InRange, TargetDead, Arrived, Failed, Waited,
            Awareness, Time, Distance, Bearing, Light, Speed,
        }

        public Blueprint Guard { get; }

        /// <summary>The meter, from 0 to 1.</summary>
        public double Awareness { get; set; }

        /// <summary>Seconds since the current state was entered.</summary>
        public double TimeInState { get; set; }

        public string State => current.Name;

        public GuardAction Action => current.Action;

        public GuardRole Role => current.Role;

        /// <summary>The length of the main cone now.</summary>
        public double SightRadius => Role == GuardRole.Chasing ? Guard.sight.loseInterestRadius : Guard.sight.detectionRadius;

        /// <summary>Makes it a calm guard in its first state.</summary>
        public void Reset()
        {
            Awareness = 0;
            Enter(Guard.brain.states[0].name);
        }

        /// <summary>Puts it in a state, as when a saved game is loaded.</summary>
        public void Enter(string state)
        {
            current = states[state];
            TimeInState = 0;
        }

        /// <summary>Moves the meter by dt seconds, then takes the first transition that holds.</summary>
        /// <returns>Whether a state was entered, in which case its action starts afresh.</returns>
        public bool Think(Percept percept, double dt)
        {
            Awareness = Advance(percept, dt);
            TimeInState += dt;
            foreach (var row in current.Rows)
            {
                if (Holds(row.Tests, percept))
                {
                    if (row.To != null)
                    {
                        Enter(row.To.Name);
                    }
                    return row.To != null;
                }
            }
            return false;
        }

        /// <summary>How alarming a sighting is: from 0 to 1, times the gain of the cone that makes the most of it.</summary>
        public double Alarm(Percept percept)
        {
            var sight = Guard.sight;
            var most = -1.0;
            foreach (var cone in sight.cones)
            {
                if (cone.Holds(percept.distance, percept.bearing))
                {
                    most = Math.Max(most, cone.gain * AlarmIn(cone.radius, cone.fov, cone.AngleTo(percept.bearing), percept));
                }
            }
            var angle = Math.Abs(percept.bearing);
            if (most < 0 || percept.distance <= sight.nearRadius || (percept.distance <= sight.detectionRadius && angle <= sight.fov / 2))
            {
                most = Math.Max(most, AlarmIn(sight.detectionRadius, sight.fov, angle, percept));
            }
            return most;
        }

        /// <summary>
        /// Fills in what it would make of a target if the line between them were clear: sees, distance, bearing,
        /// bumped and inRange.
        /// </summary>
        /// <returns>Whether that is anything, and so worth casting a ray.</returns>
        public bool Look(ref Percept percept, double distance, double bearing, bool inCover = false)
        {
            var inCone = distance <= SightRadius && Math.Abs(bearing) <= Guard.sight.fov / 2;
            foreach (var cone in Guard.sight.cones)
            {
                inCone |= cone.Holds(distance, bearing);
            }
            percept.distance = distance;
            percept.bearing = bearing;
            percept.bumped = distance <= Touch * Guard.unitsPerMetre;
            percept.inRange = distance <= Guard.attack.range;
            percept.sees = percept.bumped || distance <= Guard.sight.nearRadius || (inCone && !inCover);
            return percept.sees || percept.inRange;
        }

        /// <summary>Whether it hears a noise, where a run is 1, from pathLength away along the floor.</summary>
        public bool Hears(double pathLength, double noise)
        {
            var earshot = Guard.hearing.radius * noise;
            return earshot > 0 && pathLength <= earshot;
        }

        private static T Parse<T>(string word) => (T)Enum.Parse(typeof(T), word.Replace("_", ""), true);

        private Test ParseTest(string text)
        {
            var negated = text.StartsWith("not ", StringComparison.Ordinal);
            var words = text.Substring(negated ? 4 : 0).Split(' ');
            var test = new Test { Subject = Parse<Subject>(words[0]), Low = 1, High = 1e300, Negated = negated };
            if (words.Length == 3)
            {
                var isLength = test.Subject == Subject.Distance || test.Subject == Subject.Speed;
                var slack = Tolerance * (isLength ? Guard.unitsPerMetre : 1);
                var threshold = Guard.Number(words[2]);
                test.Low = words[1] == ">=" ? Math.Max(threshold - slack, 0) : 0;
                test.High = words[1] == ">=" ? 1e300 : threshold + slack;
            }
            return test;
        }

        private double AlarmIn(double radius, double fov, double angle, Percept percept)
        {
            if (Guard.awareness.model != "fuzzy")
            {
                return 1;
            }
            var distance = percept.distance / Math.Max(radius, 1e-9);
            return fuzzy.Alarm(distance, angle / Math.Max(fov / 2, 1e-9), percept.light, percept.speed / Guard.unitsPerMetre);
        }

        private double Advance(Percept percept, double dt)
        {
            var meter = Guard.awareness;
            var isInstant = meter.model == "instant";
            var hasLead = percept.called || percept.foundBody;
            if (percept.bumped || (percept.sees && (isInstant || Awareness >= 1)))
            {
                return 1;
            }
            if (isInstant)
            {
                return percept.heard || hasLead ? meter.suspicious : 0;
            }
            var level = hasLead ? Math.Max(Awareness, meter.suspicious) : Awareness;
            var byEar = percept.heard ? Math.Max(Math.Min(level + meter.gain * dt, meter.suspicious), level) : 0;
            if (percept.sees)
            {
                return Math.Max(Math.Min(level + meter.gain * Alarm(percept) * dt, 1), byEar);
            }
            return percept.heard ? byEar : hasLead ? level : Math.Max(level - meter.decay * dt, 0);
        }

        private bool Holds(Test[] tests, Percept percept)
        {
            foreach (var test in tests)
            {
                var value = Value(test.Subject, percept);
                if ((value >= test.Low && value <= test.High) == test.Negated)
                {
                    return false;
                }
            }
            return true;
        }

        // What is measured on the target is -1 while it is unseen, which meets no threshold.
        private double Value(Subject subject, Percept percept)
        {
            switch (subject)
            {
                case Subject.Awareness: return Awareness;
                case Subject.Time: return TimeInState;
                case Subject.Distance: return percept.sees ? percept.distance : -1;
                case Subject.Bearing: return percept.sees ? Math.Abs(percept.bearing) : -1;
                case Subject.Light: return percept.sees ? percept.light : -1;
                case Subject.Speed: return percept.sees ? percept.speed : -1;
                default: return Flag(subject, percept) ? 1 : 0;
            }
        }

        private bool Flag(Subject subject, Percept percept)
        {
            switch (subject)
            {
                case Subject.Sees: return percept.sees;
                case Subject.Hears: return percept.heard;
                case Subject.Called: return percept.called;
                case Subject.FoundBody: return percept.foundBody;
                case Subject.Senses: return percept.sees || percept.heard || percept.called || percept.foundBody;
                case Subject.Bumped: return percept.bumped;
                case Subject.InRange: return percept.inRange;
                case Subject.TargetDead: return percept.targetDead;
                case Subject.Arrived: return percept.movement == MoveStatus.Arrived;
                case Subject.Failed: return percept.movement == MoveStatus.Failed;
                case Subject.Waited: return TimeInState >= (percept.wait ?? Guard.patrol.wait) - Tolerance;
                default: return false;
            }
        }

        // It holds while its subject is from Low to High. A flag is 0 or 1.
        private struct Test
        {
            public Subject Subject;
            public double Low, High;
            public bool Negated;
        }

        private struct Row
        {
            public Test[] Tests;
            // Null to carry on.
            public Compiled To;
        }

        private sealed class Compiled
        {
            public readonly List<Row> Rows = new List<Row>();
            public string Name;
            public GuardAction Action;
            public GuardRole Role;
        }
    }
}
