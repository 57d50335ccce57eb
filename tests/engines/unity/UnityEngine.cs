// Stand-ins for the few parts of UnityEngine that the export and its README use.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public class Object { }

    public static class Application
    {
        public static bool isBatchMode;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject, new() => new T();
    }

    public class Component : Object
    {
        public Transform transform { get; private set; } = new Transform();

        private List<Component> siblings = new List<Component>();

        public T GetComponent<T>() => siblings.OfType<T>().Single();

        // Not Unity's: it puts both components on one object.
        public T Attach<T>(T other) where T : Component
        {
            other.transform = transform;
            other.siblings = siblings;
            siblings.Add(other);
            return other;
        }
    }

    public class MonoBehaviour : Component { }

    public class CharacterController : Component
    {
        public Vector3 velocity { get; set; }
    }

    public class Transform
    {
        public Vector3 position { get; set; }
        public Vector3 eulerAngles { get; set; }
        public Vector3 forward => Heading(eulerAngles.y);
        public Vector3 right => Heading(eulerAngles.y + 90);

        private static Vector3 Heading(float yaw) => new Vector3(Mathf.Sin(yaw / Mathf.Rad2Deg), 0, Mathf.Cos(yaw / Mathf.Rad2Deg));
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type first, Type second) { }
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public struct LayerMask
    {
        public static implicit operator int(LayerMask mask) => 0;
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public float magnitude => (float)Math.Sqrt(x * x + y * y);

        public static float SignedAngle(Vector2 from, Vector2 to) =>
            (float)(Math.Atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y) * 180 / Math.PI);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float b) => new Vector3(a.x * b, a.y * b, a.z * b);
        public static bool operator ==(Vector3 a, Vector3 b) => (a - b).magnitude < 1e-5f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public static Vector3 up => new Vector3(0, 1, 0);
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public static class Mathf
    {
        public const float PI = (float)Math.PI, Rad2Deg = 180 / PI;
        public static float Abs(float value) => Math.Abs(value);
        public static float Sin(float angle) => (float)Math.Sin(angle);
        public static float Cos(float angle) => (float)Math.Cos(angle);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Clamp(float value, float min, float max) => Math.Min(Math.Max(value, min), max);
        public static float DeltaAngle(float current, float target) => (float)Math.IEEERemainder(target - current, 360);
    }

    // The draws are fixed, so that a test can work out where a guard goes.
    public static class Random
    {
        public static float value { get; set; }
        public static Vector2 insideUnitCircle => new Vector2(0.6f, 0);
        public static int Range(int min, int maxExclusive) => maxExclusive - 1;
    }

    public static class Physics
    {
        // Not Unity's: whether a wall blocks every line.
        public static bool isBlocked;

        public static bool Linecast(Vector3 start, Vector3 end, int layerMask) => isBlocked;
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);

        public static void LogError(object message)
        {
            throw new InvalidOperationException(message.ToString());
        }
    }

    // Like Unity's, it fills only the public fields of serialisable classes, and takes no null or list of lists.
    // Unlike Unity's, it refuses a key without a field and a field without a key.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = Regex.Matches(json, @"""(\\.|[^""\\])*""|[\[\]{}]|[^\s,:\[\]{}]+").Cast<Match>();
            return (T)Read(typeof(T), new Queue<string>(tokens.Select(token => token.Value)));
        }

        private static object Read(Type type, Queue<string> tokens)
        {
            var token = tokens.Dequeue();
            if (type == typeof(string) && token[0] == '"')
            {
                return Regex.Unescape(token.Substring(1, token.Length - 2));
            }
            if (type == typeof(double) || type == typeof(int))
            {
                return Convert.ChangeType(token, type, CultureInfo.InvariantCulture);
            }
            if (token == "[" && type.IsArray && !type.GetElementType().IsArray)
            {
                var items = new ArrayList();
                while (tokens.Peek() != "]")
                {
                    items.Add(Read(type.GetElementType(), tokens));
                }
                tokens.Dequeue();
                return items.ToArray(type.GetElementType());
            }
            if (token != "{" || !type.IsSerializable)
            {
                throw new FormatException($"{token} is no {type}");
            }
            var record = Activator.CreateInstance(type);
            var fields = type.GetFields().Where(field => !field.IsStatic).ToDictionary(field => field.Name);
            while (fields.Count > 0)
            {
                var field = fields[(string)Read(typeof(string), tokens)];
                field.SetValue(record, Read(field.FieldType, tokens));
                fields.Remove(field.Name);
            }
            if (tokens.Dequeue() != "}")
            {
                throw new FormatException($"{type} lacks a field");
            }
            return record;
        }
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent<T>
    {
        private Action<T> listeners;
        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }

    public enum ObstacleAvoidanceType { NoObstacleAvoidance }

    public struct NavMeshHit
    {
        public Vector3 position { get; set; }
    }

    public class NavMeshPath
    {
        public Vector3[] corners { get; internal set; }
        public NavMeshPathStatus status { get; internal set; }
    }

    // An open floor, with a fence along z = 20 that no path crosses.
    public static class NavMesh
    {
        private const float Fence = 20;

        public static bool SamplePosition(Vector3 source, out NavMeshHit hit, float maxDistance, int areaMask)
        {
            hit = new NavMeshHit { position = new Vector3(source.x, 0, source.z) };
            return true;
        }

        public static bool CalculatePath(Vector3 source, Vector3 target, int areaMask, NavMeshPath path)
        {
            path.corners = new[] { source, new Vector3(target.x, 0, Math.Min(target.z, Fence)) };
            path.status = target.z > Fence ? NavMeshPathStatus.PathPartial : NavMeshPathStatus.PathComplete;
            return true;
        }
    }

    public class NavMeshAgent : Component
    {
        public float speed { get; set; }
        public float acceleration { get; set; }
        public bool updateRotation { get; set; }
        public ObstacleAvoidanceType obstacleAvoidanceType { get; set; }
        public int areaMask => -1;
        public bool hasPath { get; private set; }
        public Vector3 steeringTarget { get; private set; }
        public float remainingDistance => (steeringTarget - transform.position).magnitude;

        public bool CalculatePath(Vector3 target, NavMeshPath path) => NavMesh.CalculatePath(transform.position, target, areaMask, path);

        public void ResetPath() => hasPath = false;

        public bool SetPath(NavMeshPath path)
        {
            steeringTarget = path.corners.Last();
            return hasPath = true;
        }

        // Not Unity's: it walks straight for one frame, as the engine would have it do.
        public void Advance(float seconds)
        {
            if (hasPath && remainingDistance > 0)
            {
                transform.position += (steeringTarget - transform.position) * Math.Min(speed * seconds / remainingDistance, 1);
            }
        }
    }
}
