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
        public Transform transform { get; } = new Transform();
    }

    public class MonoBehaviour : Component { }

    public class CharacterController : Component
    {
        public Vector3 velocity { get; set; }
    }

    public class Transform
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; } = new Vector3(0, 0, 1);
        public Vector3 right { get; } = new Vector3(1, 0, 0);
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
    }

    public static class Physics
    {
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask) => false;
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

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }

    public class NavMeshAgent : Component
    {
        public bool pathPending { get; set; }
        public NavMeshPathStatus pathStatus { get; set; }
        public float remainingDistance { get; set; }
        public Vector3 destination { get; set; }
    }
}
