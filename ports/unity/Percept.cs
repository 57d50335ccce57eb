namespace Guardtune
{
    /// <summary>How the current action's move is going.</summary>
    public enum MoveStatus { UnderWay, Arrived, Failed }

    /// <summary>What the senses and the legs tell the brain in one tick. A new one senses nothing.</summary>
    public struct Percept
    {
        /// <summary>The target is in view. The next four count only while it is.</summary>
        public bool sees;
        /// <summary>From the guard to the target, in metres.</summary>
        public double distance;
        /// <summary>Degrees off the way that the guard faces: positive to its right, and negative to its left.</summary>
        public double bearing;
        /// <summary>How well lit the target is, from 0 to 1.</summary>
        public double light;
        /// <summary>The target's speed, in metres a second.</summary>
        public double speed;
        /// <summary>The target can be heard.</summary>
        public bool heard;
        /// <summary>Another guard has called out. Keep it set while this one is on its way to the place.</summary>
        public bool called;
        /// <summary>It has noticed a fallen guard. Keep it set while this one is on its way there.</summary>
        public bool foundBody;
        /// <summary>The target has no health left.</summary>
        public bool targetDead;
        /// <summary>The target touched the guard.</summary>
        public bool bumped;
        /// <summary>The target is within attack.range, with a clear line.</summary>
        public bool inRange;
        /// <summary>How the current action's move is going.</summary>
        public MoveStatus movement;
        /// <summary>Seconds to wait at the current stop, instead of patrol.wait.</summary>
        public double? wait;
    }
}
