// Drives the importer as the editor would, replays every trace, and tries the MonoBehaviour.
using System;
using System.Globalization;
using System.IO;
using System.Reflection;
using Guardtune;
using UnityEditor;
using UnityEngine;

internal static class Check
{
    private const string Sentry = "Assets/Guards/guards-sentry";

    private static void Main()
    {
        // Many players' machines write 0.5 as 0,5.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Directory.CreateDirectory("Assets/StreamingAssets");
        File.Copy(Sentry + ".guard.json", "Assets/StreamingAssets/sentry.guard.json");
        Editor("ImportWhenReady");
        GuardImporter.CheckTraces();

        var sentry = AssetDatabase.LoadAssetAtPath<GuardProfile>(Sentry + ".asset");
        Expect("ahead, whatever the height", Watch(sentry, new Vector3(0, 9, 5)), "chase");
        Expect("inside the edge", Watch(sentry, new Vector3(-2.9f, 0, 3)), "chase");
        Expect("outside the edge", Watch(sentry, new Vector3(3.1f, 0, 3)), "patrol");
        Expect("too far to chase", Watch(sentry, new Vector3(0, 0, 7.2f)), "suspicious");
        Expect("in reach", Watch(sentry, new Vector3(0, 0, 0.7f)), "attack");
        Expect("behind a wall", Watch(sentry, new Vector3(0, 0, 5), isClear: false), "patrol");
        Expect("ahead in 2D", Watch(sentry, new Vector3(5, 1, 0), is2D: true), "chase");
        var mind = new GuardMind { profile = sentry };
        Expect("a walk at 2 m", mind.Listen(new Vector3(), 2, 0.3f), false);
        Expect("a run at 5.9 m", mind.Listen(new Vector3(), 5.9f, 1), true);

        var owl = new GuardMind { profile = AssetDatabase.LoadAssetAtPath<GuardProfile>("Assets/Guards/guard_owl.asset") };
        Expect("far to the right", owl.Look(new Vector3(15, 0, 0), (from, to) => true), true);
        Expect("far to the left", owl.Look(new Vector3(-15, 0, 0), (from, to) => true), false);
        owl.is2D = true;
        Expect("far to the right in 2D", owl.Look(new Vector3(0, -15, 0), (from, to) => true), true);

        var json = File.ReadAllText(Sentry + ".guard.json");
        File.WriteAllText(Sentry + ".guard.json", json.Replace("\"chaseRadius\": 7.0", "\"chaseRadius\": 8.0"));
        Editor("OnPostprocessAllAssets", new[] { Sentry + ".guard.json" }, new string[0], new string[0], new string[0]);
        Expect("the same asset, with a longer chase", Watch(sentry, new Vector3(0, 0, 7.2f)), "chase");

        File.WriteAllText(Sentry + ".guard.json", json);
        new GuardBuildStep().OnPreprocessBuild(null);
        Expect("a build takes the JSON as it is now", sentry.guard.sight.chaseRadius, 7.0);
        Application.isBatchMode = true;
        File.WriteAllText(Sentry + ".guard.json", json.Replace("\"chaseRadius\": 7.0", "\"chaseRadius\": 9.0"));
        Editor("OnPostprocessAllAssets", new[] { Sentry + ".guard.json" }, new string[0], new string[0], new string[0]);
        Expect("a batch run imports with no delayed call", sentry.guard.sight.chaseRadius, 9.0);

        var awkward = AssetDatabase.LoadAssetAtPath<GuardProfile>("Assets/Guards/guard.asset").guard;
        awkward.awareness.gain += 0.01;
        string report;
        var trace = File.ReadAllText("Assets/Guards/conformance/guard.trace.txt");
        Expect("a changed gain", Conformance.Replay(awkward, trace, out report), false);
    }

    private static void Editor(string callback, params object[] arguments)
    {
        typeof(GuardImporter).GetMethod(callback, BindingFlags.NonPublic | BindingFlags.Static).Invoke(null, arguments);
        if (!Application.isBatchMode)
        {
            EditorApplication.delayCall();
        }
        EditorApplication.delayCall = null;
    }

    // The state that a guard last entered in 3 s.
    private static string Watch(GuardProfile profile, Vector3 target, bool isClear = true, bool is2D = false)
    {
        var mind = new GuardMind { profile = profile, is2D = is2D };
        var state = mind.Brain.State;
        mind.StateEntered += brain => state = brain.State;
        for (var tick = 0; tick < 150; tick++)
        {
            mind.Look(target, (from, to) => isClear);
            mind.Think(Time.fixedDeltaTime);
        }
        return state;
    }

    private static void Expect<T>(string what, T got, T wanted)
    {
        if (!got.Equals(wanted))
        {
            throw new InvalidOperationException($"{what}: {got}, not {wanted}");
        }
    }
}
