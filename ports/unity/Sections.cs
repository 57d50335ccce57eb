using System;

namespace Guardtune
{
    [Serializable]
    public sealed class SightSection
    {
        /// <summary>Whole angle of the view cone (degrees).</summary>
        public double fov;
        /// <summary>Sees in any direction, and into cover, this close (metres).</summary>
        public double nearRadius;
        /// <summary>Starts a chase only this close (metres).</summary>
        public double chaseRadius;
        /// <summary>Length of the view cone (metres).</summary>
        public double detectionRadius;
        /// <summary>Length of the view cone in a chase (metres).</summary>
        public double loseInterestRadius;
        /// <summary>The cones that it has besides that one.</summary>
        public Cone[] cones = new Cone[0];
    }

    [Serializable]
    public sealed class Cone
    {
        public string name = "";
        /// <summary>Its whole angle (degrees).</summary>
        public double fov;
        /// <summary>Its length; 0 is no cone (metres).</summary>
        public double radius;
        /// <summary>Scales the alarm of what is seen in it.</summary>
        public double gain = 1;
        /// <summary>How far it is turned to the guard's right (degrees).</summary>
        public double offset;

        /// <summary>Degrees from its middle to a bearing, from 0 to 180.</summary>
        public double AngleTo(double bearing) => Math.Abs(Math.IEEERemainder(bearing - offset, 360));

        public bool Holds(double distance, double bearing) =>
            fov > 0 && radius > 0 && distance <= radius && AngleTo(bearing) <= fov / 2;
    }

    [Serializable]
    public sealed class HearingSection
    {
        /// <summary>How far a noise of 1 carries along the floor (metres).</summary>
        public double radius;
    }

    [Serializable]
    public sealed class AwarenessSection
    {
        /// <summary>What sets the pace of the meter: fuzzy, constant or instant.</summary>
        public string model = "fuzzy";
        /// <summary>How fast awareness fills at full alarm (a second).</summary>
        public double gain;
        /// <summary>How fast awareness drains (a second).</summary>
        public double decay;
        /// <summary>Awareness at which it gives up.</summary>
        public double loseInterest;
        /// <summary>Awareness at which it turns wary.</summary>
        public double suspicious;
        /// <summary>Awareness at which it chases.</summary>
        public double chase;
    }

    [Serializable]
    public sealed class MoveSection
    {
        /// <summary>Speed when not chasing (metres a second).</summary>
        public double patrolSpeed;
        /// <summary>Speed in a chase (metres a second).</summary>
        public double chaseSpeed;
        /// <summary>Fastest turn (degrees a second).</summary>
        public double turnRate;
        /// <summary>A place counts as reached this close (metres).</summary>
        public double arriveRadius;
        /// <summary>Gap kept from other guards; 0 is none (metres).</summary>
        public double separation;
    }

    [Serializable]
    public sealed class PatrolSection
    {
        /// <summary>Time spent at each stop (seconds).</summary>
        public double wait;
        /// <summary>Whole angle that the gaze covers at a stop (degrees).</summary>
        public double sweep;
        /// <summary>Time for one sweep, there and back (seconds).</summary>
        public double sweepPeriod;
        /// <summary>How far a wanderer strays from its route's points (metres).</summary>
        public double wanderRadius;
        /// <summary>A wanderer changes its mind this often; 0 is never (seconds).</summary>
        public double wanderInterval;
    }

    [Serializable]
    public sealed class SearchSection
    {
        /// <summary>Time spent searching (seconds).</summary>
        public double duration;
        /// <summary>How it picks where to look: random or occupancy.</summary>
        public string method = "random";
        /// <summary>How far it looks around the last known position (metres).</summary>
        public double radius;
        /// <summary>How fast an occupancy search widens (metres a second).</summary>
        public double spread;
    }

    [Serializable]
    public sealed class AttackSection
    {
        /// <summary>Reach (metres).</summary>
        public double range;
        /// <summary>Time in range before a blow lands (seconds).</summary>
        public double windUp;
        /// <summary>Health that a blow takes.</summary>
        public double damage;
        /// <summary>Pause after a blow (seconds).</summary>
        public double cooldown;
    }

    [Serializable]
    public sealed class CallOutSection
    {
        /// <summary>What a call-out does: alert or catch.</summary>
        public string effect = "alert";
        /// <summary>How far an alert carries; 0 is nowhere (metres).</summary>
        public double radius;
        /// <summary>Time for a call-out to get through (seconds).</summary>
        public double delay;
    }

    [Serializable]
    public sealed class SquadSection
    {
        /// <summary>Gap that a follower keeps (metres).</summary>
        public double spacing;
        /// <summary>Pull towards its place behind the leader (a second).</summary>
        public double cohesion;
        /// <summary>Share of the squad's velocity that it copies.</summary>
        public double alignment;
        /// <summary>Push from a squadmate on the same spot (metres a second).</summary>
        public double separation;
    }

    [Serializable]
    public sealed class TakedownSection
    {
        /// <summary>Angle behind it that is open to a takedown; 0 is none (degrees).</summary>
        public double arc;
        /// <summary>How close a takedown must be (metres).</summary>
        public double range;
        /// <summary>How long a takedown holds the intruder up (seconds).</summary>
        public double time;
    }

    [Serializable]
    public sealed class FuzzySection
    {
        /// <summary>How strongly alarm is none always holds.</summary>
        public double calm;
        public Term[] terms = { };
        public Rule[] rules = { };
    }

    [Serializable]
    public sealed class BrainSection
    {
        public NamedNumber[] numbers = { };
        /// <summary>A guard starts in the first.</summary>
        public State[] states = { };
        /// <summary>Of those that leave the current state, the first whose tests all hold decides.</summary>
        public Transition[] transitions = { };
    }

    [Serializable]
    public sealed class Term
    {
        public string variable = "";
        public string name = "";
        /// <summary>Three for a triangle, or four for a trapezoid.</summary>
        public double[] points = { };
    }

    [Serializable]
    public sealed class Rule
    {
        public string name = "";
        /// <summary>Terms such as distance.near, with each and, or and not after its operands.</summary>
        public string[] condition = { };
        /// <summary>The term of alarm that it argues for.</summary>
        public string outcome = "";
        public double weight;
    }

    [Serializable]
    public sealed class NamedNumber
    {
        public string name = "";
        public double value;
    }

    [Serializable]
    public sealed class State
    {
        public string name = "";
        public string action = "";
        public string role = "";
    }

    [Serializable]
    public sealed class Transition
    {
        public string from = "";
        /// <summary>Each a flag or a comparison, perhaps after not.</summary>
        public string[] when = { };
        /// <summary>The state to enter afresh; empty to carry on.</summary>
        public string to = "";
    }
}
