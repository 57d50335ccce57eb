using System;
using UnityEngine;

namespace Guardtune
{
    /// <summary>
    /// A guard's senses and brain. Each fixed update, call Look and Listen, set the rest of percept, and call Think.
    /// Distances and angles are taken on the floor, as they were tuned.
    /// </summary>
    public sealed class GuardMind : MonoBehaviour
    {
        public GuardProfile profile;

        [Tooltip("The floor is the XY plane and the guard looks along its X axis, rather than XZ and its Z axis.")]
        public bool is2D;

        /// <summary>What it has sensed since it last thought.</summary>
        [NonSerialized]
        public Percept percept;

        private Brain brain;

        /// <summary>A state was entered, so its action starts afresh.</summary>
        public event Action<Brain> StateEntered;

        /// <summary>Its state, action, role and awareness. Another profile gives it a new, calm one.</summary>
        public Brain Brain => brain != null && brain.Guard == profile.guard ? brain : brain = new Brain(profile.guard);

        /// <summary>Where it last saw or heard the target. Set it yourself for a call-out or a body.</summary>
        public Vector3 LastKnownPosition { get; set; }

        /// <summary>
        /// Senses a target by sight and touch, and returns whether it is seen. hasClearLine takes the two positions
        /// and casts your ray; it is called only when the answer matters.
        /// </summary>
        public bool Look(
            Vector3 target, Func<Vector3, Vector3, bool> hasClearLine, float light = 1, float speed = 0, bool inCover = false)
        {
            var offset = OnFloor(target - transform.position);
            // A signed angle runs anticlockwise, which is to the left.
            var bearing = -Vector2.SignedAngle(OnFloor(is2D ? transform.right : transform.forward), offset);
            if (Brain.Look(ref percept, offset.magnitude, bearing, inCover) && !hasClearLine(transform.position, target))
            {
                percept.sees = percept.bumped = percept.inRange = false;
            }
            percept.light = light;
            percept.speed = speed;
            if (percept.sees)
            {
                LastKnownPosition = target;
            }
            return percept.sees;
        }

        /// <summary>Senses a noise, where a run is 1, from pathLength away along the floor.</summary>
        /// <returns>Whether it is heard.</returns>
        public bool Listen(Vector3 source, float pathLength, float noise)
        {
            if (!Brain.Hears(pathLength, noise))
            {
                return false;
            }
            percept.heard = true;
            if (!percept.sees)
            {
                LastKnownPosition = source;
            }
            return true;
        }

        /// <summary>Hands percept to the brain and clears it. Returns whether a state was entered.</summary>
        public bool Think(float deltaTime)
        {
            var entered = Brain.Think(percept, deltaTime);
            percept = new Percept();
            if (entered)
            {
                StateEntered?.Invoke(Brain);
            }
            return entered;
        }

        private Vector2 OnFloor(Vector3 vector) => new Vector2(vector.x, is2D ? vector.y : vector.z);
    }
}
