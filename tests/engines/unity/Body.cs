// Plays the README's Sentry. The sentry walks at 1.5 m/s, runs at 4.2, turns 240 degrees a second, arrives within 0.5 m
// and reaches 0.8. Every guard starts by looking along z, with x to its right.
using System;
using System.IO;
using System.Reflection;
using Guardtune;
using UnityEngine;
using UnityEngine.AI;

internal static class Body
{
    // A tick or two may pass at each change of state.
    private const double Seconds = 0.07, Metres = 0.1, Degrees = 2;

    private static string folder;

    private static void Main(string[] arguments)
    {
        folder = arguments[0];
        foreach (var side in new[] { 1, -1 })
        {
            PatrolsWaitsAndSweeps(side);
            WalksThroughStopsWithNoWait(side);
        }
        ChasesStrikesAndSearches();
        LeavesItsPostForANoise();
        FailsOnlyAtTheFence();
        Wanders();
    }

    private static void PatrolsWaitsAndSweeps(int side)
    {
        var scene = new Scene("sentry", new[] { 6.5f, -0.5f }, side: side);
        scene.Reaches(GuardAction.Sweep, 6 / 1.5);
        scene.Sentry.waits = new[] { 0, 2.5f };
        scene.Play(1);
        scene.IsAt("waits short of the stop", 0, 6);
        scene.Faces("a quarter of a sweep of 60 degrees", side * 30);
        scene.Reaches(GuardAction.Patrol, 0.5);
        scene.Reaches(GuardAction.Sweep, 6 / 1.5);
        scene.IsAt("the second stop", 0, 0);
        scene.Play(2.5 + 2);
        scene.IsAt("the next lap, after that stop's own wait", 0, 3);
    }

    private static void WalksThroughStopsWithNoWait(int side)
    {
        var scene = new Scene("sentry", new[] { 1.99f, -0.49f }, side: side);
        scene.Sentry.waits = new[] { 0f, 0 };
        scene.Play(1.5);
        scene.Faces("half a second of an about-turn", side * 120, 10);
        scene.Play(3);
        // It turns at the end of a whole stride, which is at z = 1.5 and z = 0.
        scene.IsAt("four and a half legs of 1.5 m", 0, 0.75);
    }

    private static void ChasesStrikesAndSearches()
    {
        var scene = new Scene("sentry", new[] { 15f, 0 });
        scene.Guard.awareness.model = "constant";
        scene.Guard.attack.windUp = 0.4;
        scene.Play(2);
        scene.Show(0, 8.9f);
        // The meter fills at 1.5 a second, to 0.3 and then to 0.9.
        scene.Reaches(GuardAction.Investigate, 0.2);
        scene.Reaches(GuardAction.Chase, 0.4);
        scene.IsAt("2.6 s of walking", 0, 3.9);
        scene.Reaches(GuardAction.Attack, (8.9 - 0.8 - 3.9) / 4.2);
        scene.Play(0.36);
        Near("no blow during the wind-up", scene.Damage, 0, 0);
        scene.Play(0.08);
        Near("a blow after it", scene.Damage, 100, 0);
        scene.Play(1.32);
        Near("no blow during the cooldown and the next wind-up", scene.Damage, 100, 0);
        scene.Play(0.08);
        Near("a second blow", scene.Damage, 200, 0);
        scene.IsAt("stands to strike", 0, 8.1);

        scene.Show(0, 12.8f);
        scene.Play(0.02);
        Physics.isBlocked = true;
        scene.Show(-9, 12.8f);
        scene.Reaches(GuardAction.Search, (12.8 - 0.5 - 8.1) / 4.2);
        scene.Play(0.34);
        scene.Faces("glances to its own side for a third of a second", 80, 5);
        scene.Play(0.66);
        scene.Faces("and then to the other", -80, 10);
        scene.IsAt("looks round at the last known position", 0, 12.3);
        // The search point is 3 m to the right of that position, and so 3.04 m away.
        scene.Play(2);
        scene.IsAt("a search point", 2.51, 12.72);
        scene.Reaches(GuardAction.Patrol, 8 - 3);
        scene.Play(2);
        var toStop = new Vector3(0, 0, 15) - scene.Sentry.transform.position;
        Near("back to the stop that it was heading for", toStop.magnitude, 0.5, Metres);
        Near("no blow at a lost target", scene.Damage, 200, 0);
    }

    private static void LeavesItsPostForANoise()
    {
        var scene = new Scene("sentry", new float[0]);
        scene.Show(0, -3.5f);
        scene.Play(8);
        scene.Faces("two whole sweeps at its post", 0);
        Physics.isBlocked = true;
        scene.Sentry.playerNoise = 1;
        scene.Reaches(GuardAction.Investigate, 0.2);
        // From 9 degrees into its sweep, it has 153 to turn before it is within 18 of the noise.
        scene.Play(0.6);
        scene.IsAt("turns before it walks", 0, 0);
        scene.Play(1.04);
        scene.IsAt("walks to the noise", 0, -1.5);
    }

    private static void FailsOnlyAtTheFence()
    {
        var scene = new Scene("sentry", new[] { 19f, 0 }, z: 14.9f);
        scene.Guard.awareness.model = "constant";
        scene.Guard.awareness.decay = 0;
        scene.Show(0, 21.5f);
        scene.Reaches(GuardAction.Chase, 0.6);
        Physics.isBlocked = true;
        scene.Reaches(GuardAction.Search, (20 - 15.8) / 4.2);
        scene.IsAt("as near as it can get", 0, 20);
    }

    private static void Wanders()
    {
        // It walks at 1 m/s, to a place 2.4 m to the right of its stop.
        var scene = new Scene("brawler", new[] { 3.2f });
        scene.Play(2);
        scene.IsAt("half of the way", 1.2, 1.6);
    }

    private static void Near(string what, double got, double wanted, double slack)
    {
        if (!(Math.Abs(got - wanted) <= slack))
        {
            throw new InvalidOperationException($"{what}: {got}, not {wanted}");
        }
    }

    private sealed class Scene
    {
        public readonly Sentry Sentry = new Sentry();
        public float Damage;

        private readonly GuardMind mind;
        private readonly NavMeshAgent agent;

        // The guard and its stops lie along z.
        public Scene(string profile, float[] stops, float z = 0, int side = 1)
        {
            Physics.isBlocked = false;
            UnityEngine.Random.value = side > 0 ? 0.9f : 0.1f;
            var json = File.ReadAllText($"{folder}/guards-{profile}.guard.json");
            mind = Sentry.Attach(new GuardMind { profile = new GuardProfile() });
            mind.profile.Load(json);
            agent = Sentry.Attach(new NavMeshAgent());
            Sentry.transform.position = new Vector3(0, 0, z);
            Sentry.stops = Array.ConvertAll(stops, stop => new Transform { position = new Vector3(0, 0, stop) });
            Sentry.struck.AddListener(damage => Damage += damage);
            Send("Start");
        }

        public Blueprint Guard => mind.profile.guard;

        public void Show(float x, float z)
        {
            Sentry.player = new CharacterController();
            Sentry.player.transform.position = new Vector3(x, 0, z);
        }

        public void Play(double seconds)
        {
            for (var tick = Math.Round(seconds / Time.fixedDeltaTime); tick > 0; tick--)
            {
                Send("FixedUpdate");
                agent.Advance(Time.fixedDeltaTime);
            }
        }

        public void Reaches(GuardAction action, double wanted)
        {
            var seconds = 0.0;
            for (; mind.Brain.Action != action && seconds < 60; seconds += Time.fixedDeltaTime)
            {
                Play(Time.fixedDeltaTime);
            }
            Near($"seconds until {action}", seconds, wanted, Seconds);
        }

        public void IsAt(string what, double x, double z)
        {
            Near(what + ", x", Sentry.transform.position.x, x, Metres);
            Near(what + ", z", Sentry.transform.position.z, z, Metres);
        }

        public void Faces(string what, double yaw, double slack = Degrees) => Near(what, Sentry.transform.eulerAngles.y, yaw, slack);

        private void Send(string message) =>
            typeof(Sentry).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(Sentry, null);
    }
}
