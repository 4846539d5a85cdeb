package org.jopt.ir.ui.assist;

import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension3;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension5;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension6;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;

/** A row of a list of proposals, with Markdown beside it that is fetched off the UI thread. */
abstract class Proposal
    implements ICompletionProposal,
        ICompletionProposalExtension3,
        ICompletionProposalExtension5,
        ICompletionProposalExtension6 {
  @Override
  public String getDisplayString() {
    return getStyledDisplayString().getString();
  }

  @Override
  public IInformationControlCreator getInformationControlCreator() {
    return MarkdownControl.forProposals();
  }

  @Override
  public @Nullable String getAdditionalProposalInfo() {
    return null;
  }

  @Override
  public @Nullable Point getSelection(IDocument text) {
    return null;
  }

  @Override
  public @Nullable IContextInformation getContextInformation() {
    return null;
  }

  @Override
  public @Nullable CharSequence getPrefixCompletionText(IDocument text, int offset) {
    return null;
  }

  @Override
  public int getPrefixCompletionStart(IDocument text, int offset) {
    return offset;
  }
}
