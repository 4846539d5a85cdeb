package org.jopt.ir.parse;

import org.antlr.runtime.BitSet;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.IntStream;
import org.antlr.runtime.RecognitionException;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.InternalEList;
import org.eclipse.xtext.AbstractRule;
import org.eclipse.xtext.Action;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.parser.antlr.AntlrDatatypeRuleToken;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.resource.impl.BinaryGrammarResourceFactoryImpl;
import org.eclipse.xtext.service.GrammarProvider;
import org.jopt.ir.syntax.jir.JirFactory;
import org.jopt.ir.syntax.jir.JirPackage;
import org.jopt.ir.syntax.jir.Line;
import org.jopt.ir.syntax.parser.antlr.internal.InternalJirParser;
import org.jopt.ir.syntax.services.JirGrammarAccess;
import org.jspecify.annotations.Nullable;

/**
 * Xtext's generated parser, cut down to what one line needs. It builds the model but no node model,
 * stops at the first error, and is set up without Guice: those took most of its time.
 */
final class ModelParser extends InternalJirParser {
  /**
   * What a line of code says, wherever it stands.
   *
   * @param model null after a syntax error
   * @param errorColumn of the token that did not fit; past the code if the line ends too early
   */
  record Syntax(@Nullable Line model, int column, int endColumn, int errorColumn) {}

  /** Leaves the generated rules, which would else recover. */
  private static final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Misfit() {
      super(null, null, false, false);
    }
  }

  private static final JirGrammarAccess GRAMMAR =
      new JirGrammarAccess(new GrammarProvider("org.jopt.ir.syntax.Jir", ModelParser::resources));

  private final LineLexer lexer = new LineLexer();
  private final CommonTokenStream tokens;

  ModelParser() {
    super(new CommonTokenStream(), GRAMMAR);
    tokens = (CommonTokenStream) input;
  }

  private static XtextResourceSet resources() {
    XtextResourceSet resources = new XtextResourceSet();
    resources.getPackageRegistry().put(JirPackage.eNS_URI, JirPackage.eINSTANCE);
    Resource.Factory.Registry factories = resources.getResourceFactoryRegistry();
    factories.getExtensionToFactoryMap().put("xtextbin", new BinaryGrammarResourceFactoryImpl());
    return resources;
  }

  /** The line must hold code. */
  Syntax parseLine(String line) {
    lexer.start(line);
    tokens.setTokenSource(lexer);
    state._fsp = -1;
    int column = ((CommonToken) tokens.LT(1)).getStartIndex();
    int endColumn = ((CommonToken) tokens.get(tokens.size() - 1)).getStopIndex() + 1;
    try {
      return new Syntax((Line) entryRuleLine(), column, endColumn, endColumn);
    } catch (Misfit | RecognitionException misfit) {
      CommonToken token = (CommonToken) tokens.LT(1);
      int errorColumn = token.getType() == EOF ? endColumn : token.getStartIndex();
      return new Syntax(null, column, endColumn, errorColumn);
    }
  }

  @Override
  public void recover(IntStream stream, RecognitionException cause) {
    // A decision that looked ahead knows a later token than the one that it started from.
    stream.seek(cause.index);
    throw new Misfit();
  }

  @Override
  protected Object recoverFromMismatchedToken(IntStream stream, int type, BitSet follow) {
    throw new Misfit();
  }

  @Override
  protected EObject createModelElement(AbstractRule rule) {
    return create(rule.getType().getClassifier());
  }

  @Override
  protected EObject createModelElementForParent(AbstractRule rule) {
    return createModelElement(rule);
  }

  @Override
  protected EObject forceCreateModelElement(Action action, EObject value) {
    return create(action.getType().getClassifier());
  }

  @Override
  protected EObject forceCreateModelElementAndSet(Action action, EObject value) {
    EObject result = forceCreateModelElement(action, value);
    result.eSet(result.eClass().getEStructuralFeature(action.getFeature()), value);
    return result;
  }

  private static EObject create(EClassifier type) {
    return JirFactory.eINSTANCE.create((EClass) type);
  }

  @Override
  protected void set(EObject owner, String feature, Object value, String rule, INode node) {
    owner.eSet(owner.eClass().getEStructuralFeature(feature), plain(value));
  }

  @Override
  @SuppressWarnings("unchecked")
  protected void add(EObject owner, String feature, Object value, String rule, INode node) {
    Object list = owner.eGet(owner.eClass().getEStructuralFeature(feature));
    ((InternalEList<Object>) list).addUnique(plain(value));
  }

  private static Object plain(Object value) {
    if (value instanceof CommonToken token) {
      return token.getText();
    }
    return value instanceof AntlrDatatypeRuleToken token ? token.getText() : value;
  }

  @Override
  protected void newCompositeNode(EObject grammarElement) {}

  @Override
  protected void newLeafNode(org.antlr.runtime.Token token, EObject grammarElement) {}

  @Override
  protected void afterParserOrEnumRuleCall() {}
}
