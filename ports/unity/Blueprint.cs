using System;
using System.Globalization;

namespace Guardtune
{
    /// <summary>One kind of guard as plain data: its numbers, its fuzzy rules and its brain's table.</summary>
    [Serializable]
    public sealed class Blueprint
    {
        /// <summary>The version of the layout that this code reads.</summary>
        public const int KnownFormat = 1;

        public int format;
        public string name = "";
        /// <summary>The tier of the ladder; empty if there is none.</summary>
        public string tier = "";
        /// <summary>The kind, as levels name it; empty for the base profile.</summary>
        public string kind = "";
        /// <summary>The level that it is for; empty if it is for any.</summary>
        public string level = "";
        /// <summary>The guard of that level whose own values it has, by name or number; empty for any other.</summary>
        public string guard = "";
        /// <summary>The run or profile, and the version of guardtune.</summary>
        public string madeFrom = "";
        /// <summary>The scale of every length and speed here, and of those in percepts.</summary>
        public double unitsPerMetre = 1;
        public SightSection sight = new SightSection();
        public HearingSection hearing = new HearingSection();
        public AwarenessSection awareness = new AwarenessSection();
        public MoveSection move = new MoveSection();
        public PatrolSection patrol = new PatrolSection();
        public SearchSection search = new SearchSection();
        public AttackSection attack = new AttackSection();
        public CallOutSection callOut = new CallOutSection();
        public SquadSection squad = new SquadSection();
        public TakedownSection takedown = new TakedownSection();
        public FuzzySection fuzzy = new FuzzySection();
        public BrainSection brain = new BrainSection();

        /// <summary>The value of a threshold as a test writes it: a key such as sight.fov, or a plain number.</summary>
        public double Number(string threshold)
        {
            switch (threshold)
            {
                case "sight.fov": return sight.fov;
                case "sight.near_radius": return sight.nearRadius;
                case "sight.chase_radius": return sight.chaseRadius;
                case "sight.detection_radius": return sight.detectionRadius;
                case "sight.lose_interest_radius": return sight.loseInterestRadius;
                case "hearing.radius": return hearing.radius;
                case "awareness.gain": return awareness.gain;
                case "awareness.decay": return awareness.decay;
                case "awareness.lose_interest": return awareness.loseInterest;
                case "awareness.suspicious": return awareness.suspicious;
                case "awareness.chase": return awareness.chase;
                case "move.patrol_speed": return move.patrolSpeed;
                case "move.chase_speed": return move.chaseSpeed;
                case "move.turn_rate": return move.turnRate;
                case "move.arrive_radius": return move.arriveRadius;
                case "move.separation": return move.separation;
                case "patrol.wait": return patrol.wait;
                case "patrol.sweep": return patrol.sweep;
                case "patrol.sweep_period": return patrol.sweepPeriod;
                case "patrol.wander_radius": return patrol.wanderRadius;
                case "patrol.wander_interval": return patrol.wanderInterval;
                case "search.duration": return search.duration;
                case "search.radius": return search.radius;
                case "search.spread": return search.spread;
                case "attack.range": return attack.range;
                case "attack.wind_up": return attack.windUp;
                case "attack.damage": return attack.damage;
                case "attack.cooldown": return attack.cooldown;
                case "call_out.radius": return callOut.radius;
                case "call_out.delay": return callOut.delay;
                case "squad.spacing": return squad.spacing;
                case "squad.cohesion": return squad.cohesion;
                case "squad.alignment": return squad.alignment;
                case "squad.separation": return squad.separation;
                case "takedown.arc": return takedown.arc;
                case "takedown.range": return takedown.range;
                case "takedown.time": return takedown.time;
                case "fuzzy.calm": return fuzzy.calm;
                default:
                    var own = Array.Find(brain.numbers, number => "brain.numbers." + number.name == threshold);
                    return own != null ? own.value : double.Parse(threshold, CultureInfo.InvariantCulture);
            }
        }
    }
}
